// Package deploy_test checks the stack without a container engine: its files against the code, and a twin of it made
// of plain processes.
package deploy_test

import (
	"debug/elf"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"flipside/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// run runs a command at the repository's root, and returns what it printed.
func run(t testing.TB, env []string, argv ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = rig.Root(), append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", argv, err, out, &stderr)
	}
	return string(out)
}

func read(name string) string { return string(rig.Must(os.ReadFile(name))) }

type service struct {
	Image, Restart string
	Build          struct{ Dockerfile string }
	Environment    map[string]string
	Healthcheck    struct{ Test []string }
	Deploy         struct{ Replicas int }
	Volumes        []struct{ Type, Source, Target string }
	Ports          []struct {
		Target    int
		Published string
	}
}

func services(t testing.TB, domain string) map[string]service {
	var config struct{ Services map[string]service }
	rig.Check(t, json.Unmarshal([]byte(run(t, []string{"DOMAIN=" + domain}, rig.Need(t, "docker-compose"), "config", "--format", "json")), &config))
	return config.Services
}

func TestTheComposeFileAgreesWithTheCode(t *testing.T) {
	t.Parallel()
	stack, help := services(t, ""), run(t, nil, rig.Binary(t), "serve", "--help")
	pinned := regexp.MustCompile(`:\d+\.\d+\.\d+`)
	for name, s := range stack {
		if s.Image == "" {
			s.Image, _, _ = strings.Cut(read(rig.Root(s.Build.Dockerfile)), "\n")
		}
		if s.Restart == "" || len(s.Healthcheck.Test) == 0 || (len(s.Ports) > 0) != (name == "caddy") || !pinned.MatchString(s.Image) {
			t.Errorf("%s must restart, check its health, be pinned, and publish ports only if it is Caddy: %+v", name, s)
		}
		for _, volume := range s.Volumes {
			if _, err := os.Stat(volume.Source); volume.Type == "bind" && err != nil {
				t.Errorf("%s mounts %v", name, err)
			}
		}
	}
	for variable := range stack["node"].Environment {
		if !strings.Contains(help, "($"+variable+")") {
			t.Errorf("%s is no flag of flipside serve", variable)
		}
	}
	port := regexp.MustCompile(`\(default\s+:(\d+)\)`).FindStringSubmatch(help)[1]
	if !strings.Contains(read("Caddyfile"), "{$NODE_NAME:node} {$NODE_PORT:"+port+"}") || !strings.Contains(read("Dockerfile"), "EXPOSE "+port) {
		t.Errorf("a node listens on %s, and the Caddyfile or the Dockerfile disagrees", port)
	}
	for domain, want := range map[string]string{
		"": `{"caddy":{"Environment":{"SITE":":8080"},"Ports":[{"Target":8080,"Published":"8080"},{"Published":""},{"Published":""}]},
			"node":{"Deploy":{"Replicas":2},"Environment":{"FLIPSIDE_REDIS":"redis://redis:6379","FLIPSIDE_PUBLIC_URL":""}}}`,
		"play.example.org": `{"caddy":{"Environment":{"SITE":"play.example.org"},"Ports":[{},{"Target":80,"Published":"80"},{"Target":443,"Published":"443"}]},
			"node":{"Environment":{"FLIPSIDE_PUBLIC_URL":"https://play.example.org"}}}`,
	} {
		if lacks := rig.Lacks(rig.JSON(services(t, domain)), want); lacks != "" {
			t.Errorf("with DOMAIN=%s, %s", domain, lacks)
		}
	}
}

func TestTheNodesAndTheBackupShareAVolumeThatTheNodesUserOwns(t *testing.T) {
	t.Parallel()
	stack, image := services(t, ""), read("Dockerfile")
	folder := stack["node"].Environment["FLIPSIDE_FILES"]
	for name, at := range map[string]string{"node": folder, "redis": stack["redis"].Environment["FILES"]} {
		if !strings.Contains(fmt.Sprint(stack[name].Volumes), "{volume files "+at+"}") {
			t.Errorf("%s has no volume at %q: %v", name, at, stack[name].Volumes)
		}
	}
	user := regexp.MustCompile(`USER (\S+)`).FindStringSubmatch(image)[1]
	if !regexp.MustCompile(`COPY .*--chown=`+user+` \S+ `+folder+`\n`).MatchString(image) || stack["redis"].Environment["FILES_OWNER"] != user {
		t.Errorf("the image, or a restore, doesn't give %s to %s", folder, user)
	}
}

func TestADomainTurnsOnHTTPS(t *testing.T) {
	t.Parallel()
	for site, want := range map[string]string{":8080": `"listen":[":8080"]`, "play.example.org": `"listen":[":443"]`} {
		if config := run(t, []string{"SITE=" + site}, rig.Need(t, "caddy"), "adapt", "--config", "deploy/Caddyfile"); !strings.Contains(config, want) {
			t.Errorf("%s gives %s", site, config)
		}
	}
}

// servesAMatch runs a binary in an empty folder.
func servesAMatch(t *testing.T, binary string) {
	node := rig.StartNodeAt(t, binary, "127.0.0.1:"+rig.FreePort(), nil)
	script := regexp.MustCompile(`src="\./([^"]+)"`).FindStringSubmatch(node.Call("GET /", "", "").Body)
	if script == nil || node.Call("GET /"+script[1], "", "").Status != 200 {
		t.Errorf("the page's script %q isn't served", script)
	}
	node.Duel(node.Site, `{}`).Finish()
	run(t, nil, binary, "health", "--listen", node.Addr)
}

func TestEveryWayOfBuildingServesAMatch(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		rig.Skip(t, "this builds flipside three times, on Linux")
	}
	t.Run("the Dockerfile's command", func(t *testing.T) {
		binary := filepath.Join(t.TempDir(), "flipside")
		command := regexp.MustCompile(`RUN (.*go build.*)`).FindStringSubmatch(read("Dockerfile"))[1]
		run(t, nil, rig.Need(t, "sh"), "-c", strings.Replace(command, "/out/flipside", binary, 1))
		file := rig.Must(elf.Open(binary))
		defer file.Close()
		if file.Section(".interp") != nil {
			t.Error("the binary is not static")
		}
		servesAMatch(t, binary)
	})
	t.Run("a release archive", func(t *testing.T) {
		for _, program := range []string{"bash", "tar", "sha256sum"} {
			rig.Need(t, program)
		}
		dist := t.TempDir()
		run(t, []string{"PLATFORMS=linux/" + runtime.GOARCH}, "deploy/release", "v9.9.9", dist)
		run(t, []string{"DIST=" + dist}, "sh", "-c", `cd "$DIST" && sha256sum -c checksums.txt && tar -xzf *.tar.gz --strip-components 1`)
		if version := run(t, nil, dist+"/flipside", "--version"); version != "flipside v9.9.9\n" {
			t.Errorf("the version is %q", version)
		}
		servesAMatch(t, dist+"/flipside")
	})
	t.Run("git clone and go install", func(t *testing.T) {
		if _, err := os.Stat(rig.Root(".git")); err != nil {
			rig.Skip(t, "this is no git checkout")
		}
		dir := t.TempDir()
		run(t, nil, rig.Need(t, "git"), "clone", "-q", ".", dir+"/clone")
		run(t, []string{"GOBIN=" + dir}, "go", "install", "-C", dir+"/clone", "./cmd/flipside")
		servesAMatch(t, dir+"/flipside")
	})
}
