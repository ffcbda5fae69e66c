package deploy_test

import (
	"context"
	"fmt"
	"image/color"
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
"compose up -d --wait redis") ;;
"compose exec -T redis sh /deploy/swap "*) swap=$PWD/deploy/swap && cd "$DATA" && exec "$swap" "$7" ;;
"compose run --rm -T --no-deps node restore --redis redis://redis:6379/1 -")
	FLIPSIDE_REDIS=redis://127.0.0.1:$REDIS_PORT FLIPSIDE_FILES=$FILES exec "$NODE" restore --redis "redis://127.0.0.1:$REDIS_PORT/1" - ;;
*) exit 64 ;;
esac
`

// scripts returns a way to run one of deploy's on the twin, from a folder. It checks how that ends, and what it says.
func scripts(t *testing.T, s *twin, dir string) func(works bool, want string, argv ...string) {
	rig.Check(t, os.WriteFile(filepath.Join(dir, "docker"), []byte(docker), 0o700)) //nolint:gosec // to be run
	_, port, _ := net.SplitHostPort(s.redis.Addr)
	env := []string{
		"PATH=" + dir + ":" + os.Getenv("PATH"), "DATA=" + s.redis.Dir(), "REDIS_HOST=127.0.0.1", "REDIS_PORT=" + port,
		"NODE=" + rig.Binary(t), "FILES=" + s.files, fmt.Sprintf("FILES_OWNER=%d:%d", os.Getuid(), os.Getgid()),
	}
	return func(works bool, want string, argv ...string) {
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
}

func TestADataFoldersBackupBecomesTheStacksDataAndTheOldIsKept(t *testing.T) {
	t.Parallel()
	s, dir, home := startTwin(t, 2), t.TempDir(), rig.StartNode(t)
	try, earlier := scripts(t, s, dir), "GET /api/v1/players/"+s.Player("Tried the stack").ID
	table := home.Duel(home.Site, `{}`)
	picture := home.Picture(table[0].Player, rig.Photo(rig.Drawing(40, 40, color.White), 1))
	table.Play(5)
	run(t, nil, rig.Binary(t), "backup", "--data", home.Dir()+"/flipside", dir+"/home.tar.gz")
	rig.Check(t, os.WriteFile(dir+"/part", []byte(read(dir + "/home.tar.gz")[:500]), 0o600))
	try(false, "not a whole backup", "stack", "restore", "part")
	rig.Holds(t, s.Call(earlier, "", "").Status, "200")

	try(true, "The data that was there is now in replaced.", "stack", "restore", "home.tar.gz")
	rig.Holds(t, []int{s.Call(earlier, "", "").Status, s.Call("GET /api/v1/pictures/"+picture, "", "").Status}, "[404,200]")
	moved := rig.Seated(s.Join(table[0].Room.Code, table[0].Player), s.Join(table[0].Room.Code, table[1].Player))
	rig.Holds(t, moved[0].Room.Step, "5")
	moved.InsistToTheEnd()

	try(true, "Redis is started", "stack", "restore", rig.Must(filepath.Glob(s.redis.Dir() + "/replaced.*/redis.rdb"))[0])
	rig.Eventually(t, "the old data is back", func() bool { return s.Call(earlier, "", "").Status == 200 })
}

func TestABackupTakenInPlayRestoresTheMatchAndTheFilesAndNoSlipCostsAnything(t *testing.T) {
	t.Parallel()
	s, dir := startTwin(t, 2), t.TempDir()
	_, port, _ := net.SplitHostPort(s.redis.Addr)
	try, table := scripts(t, s, dir), s.Duel(s.Site, `{}`)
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
