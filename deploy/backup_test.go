package deploy_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"flipside/internal/rig"
	"flipside/room"
)

// docker stands in for the engine: it does to the twin what each of deploy/stack's commands would to the containers.
// Starting Redis is left to the test, which owns that process.
const docker = `#!/bin/sh
case "$*" in
"compose exec -T redis sh /deploy/backup") exec deploy/backup -p "$REDIS_PORT" ;;
"compose run --rm -T redis sh /deploy/restore") restore=$PWD/deploy/restore && cd "$DATA" && exec "$restore" ;;
"compose stop redis") redis-cli -p "$REDIS_PORT" shutdown ;;
"compose up -d --no-deps redis") echo "Redis is started" ;;
*) exit 64 ;;
esac
`

func TestABackupTakenInPlayRestoresTheMatchAndTheFilesAndNoSlipCostsAnything(t *testing.T) {
	t.Parallel()
	s, dir := startTwin(t, 2), t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(dir, "docker"), []byte(docker), 0o700)) //nolint:gosec // to be run
	_, port, _ := net.SplitHostPort(s.redis.Addr)
	env := []string{
		"PATH=" + dir + ":" + os.Getenv("PATH"), "DATA=" + s.redis.Dir(), "REDIS_HOST=127.0.0.1", "REDIS_PORT=" + port,
		"FILES=" + s.files, fmt.Sprintf("FILES_OWNER=%d:%d", os.Getuid(), os.Getgid()),
	}
	try := func(works bool, want string, argv ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), rig.Root("deploy", argv[0]), argv[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
		out, err := cmd.CombinedOutput()
		if (err == nil) != works || !strings.Contains(string(out), want) {
			t.Fatalf("%s gives %v, and says %s", argv, err, out)
		}
		if strings.Contains(string(out), "Redis is started") {
			s.redis.Kill() // it has ended already
			s.redis.Start()
		}
	}
	table := s.Duel(s.Site, `{}`)
	game := table.Finish().Game
	rig.Eventually(t, "the game has moved to the files", func() bool { return len(s.redis.Keys("*:game:*")) == 0 })
	table.Rematch()
	table.Play(7)
	try(true, "", "stack", "backup", "good.tar")
	good, redisAlone, then := read(dir+"/good.tar"), run(t, nil, "deploy/backup", "-p", port), rig.JSON(table[0].Room)
	table.Play(4)

	try(false, "Redis is running", "restore")
	s.redis.Kill()
	try(false, "is as it was", "stack", "backup", "good.tar")
	if drafts := rig.Must(filepath.Glob(dir + "/good.tar?*")); read(dir+"/good.tar") != good || len(drafts) > 0 {
		t.Errorf("a backup that failed has changed the last, or left %s", drafts)
	}
	s.redis.Start()

	rig.Check(t, os.RemoveAll(filepath.Join(s.files, "games")))
	beforeFiles, _, _ := strings.Cut(good, "files/games")
	for _, part := range []string{redisAlone[:len(redisAlone)/2], good[:1000], beforeFiles, redisAlone} {
		rig.Check(t, os.WriteFile(dir+"/part", []byte(part), 0o600))
		try(part == redisAlone, "Redis is started", "stack", "restore", "part")
	}
	try(true, "Redis is started", "stack", "restore", "good.tar")
	for _, sock := range table {
		sock.Until(func(v room.View) bool { return rig.JSON(v) == then })
	}
	table.InsistToTheEnd()
	rig.Eventually(t, "the first game is back", func() bool { return s.Call("GET /api/v1/games/"+game, "", "").Status == 200 })
}

func TestARestoreGivesUpAskingWhetherAStoppedRedisAnswers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(dir, "redis-cli"), []byte("#!/bin/sh\nexec sleep 3600\n"), 0o700)) //nolint:gosec // to be run
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, rig.Root("deploy", "restore"))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+dir+":"+os.Getenv("PATH"), "REDIS_HOST=127.0.0.1")
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), "That is no whole backup") {
		t.Errorf("it never got as far as its input, and says %s", out)
	}
}
