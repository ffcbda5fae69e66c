// Package deploy_test checks the stack without a container engine: its files against the code, and a twin of it made
// of plain processes.
package deploy_test

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"flipside/hub/protocol"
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
	Command        []string
	Environment    map[string]string
	Healthcheck    struct{ Test []string }
	Logging        struct{ Options map[string]string }
	Deploy         struct{ Replicas int }
	Volumes        []struct{ Type, Source, Target string }
	Ports          []struct {
		Target              int
		Published, Protocol string
		HostIP              string `json:"host_ip"`
	}
}

// services reads the compose file's, as if it had a .env with these lines beside it.
func services(t testing.TB, settings ...string) map[string]service {
	t.Helper()
	return rig.Decode[struct{ Services map[string]service }](composed(t, settings...)).Services
}

// composed returns the whole file as JSON. A warning fails the test.
func composed(t testing.TB, settings ...string) string {
	t.Helper()
	dir := t.TempDir()
	rig.Check(t, os.Symlink(rig.Root("deploy"), filepath.Join(dir, "deploy")))
	rig.Check(t, os.WriteFile(filepath.Join(dir, "docker-compose.yml"), []byte(read(rig.Root("docker-compose.yml"))), 0o600))
	if len(settings) > 0 {
		rig.Check(t, os.WriteFile(filepath.Join(dir, ".env"), []byte(strings.Join(settings, "\n")), 0o600))
	}
	cmd := exec.CommandContext(t.Context(), rig.Need(t, "docker-compose"), "config", "--format", "json")
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir}
	out, _ := cmd.CombinedOutput()
	if !json.Valid(out) {
		t.Fatalf("compose says %s", out)
	}
	return string(out)
}

func TestTheIPv6NetworkNamesASubnetAsDockerBefore27Needs(t *testing.T) {
	t.Parallel()
	smoke := regexp.MustCompile(`IPV6_SUBNET=(\S+)`).FindStringSubmatch(read("smoke"))
	for setting, subnet := range map[string]string{"": "fd5f:11b5:1de0::/64", smoke[0]: smoke[1]} {
		want := `{"networks":{"front":{"enable_ipv6":true,"ipam":{"config":[{"subnet":"` + subnet + `"}]}}}}`
		if lacks := rig.Lacks(composed(t, setting), want); lacks != "" {
			t.Errorf("with %q, %s", setting, lacks)
		}
	}
	if netip.MustParsePrefix(smoke[1]).Overlaps(netip.MustParsePrefix("fd5f:11b5:1de0::/64")) {
		t.Error("deploy/smoke can't run beside a stack")
	}
}

func TestAMistypedWordListIsNotMadeAFolder(t *testing.T) {
	t.Parallel()
	// Some versions of Compose leave a false out of their JSON, so this reads the file itself.
	if !regexp.MustCompile(`source: \$\{FORBIDDEN_WORDS.*\n( {8}.*\n)* {8}bind: \{create_host_path: false\}`).MatchString(read(rig.Root("docker-compose.yml"))) {
		t.Error("the word list's mount lacks create_host_path: false")
	}
}

func TestTheComposeFileAgreesWithTheCode(t *testing.T) {
	t.Parallel()
	example := strings.Split(regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(read(rig.Root(".env.example")), "$1"), "\n")
	stack, help := services(t, "COMPOSE_PROFILES=metrics"), run(t, nil, rig.Binary(t), "serve", "--help")
	pinned := regexp.MustCompile(`:v?\d+\.\d+\.\d+`)
	for name, s := range stack {
		if s.Image == "" {
			s.Image, _, _ = strings.Cut(read(rig.Root(s.Build.Dockerfile)), "\n")
		}
		if s.Restart == "" || len(s.Healthcheck.Test) == 0 || s.Logging.Options["max-size"] == "" || !pinned.MatchString(s.Image) ||
			name != "caddy" && len(s.Ports) > 0 && s.Ports[0].HostIP != "127.0.0.1" {
			t.Errorf("%s must restart, check its health, bound its log, be pinned, and be open to the world only if it is Caddy: %+v", name, s)
		}
		for _, volume := range s.Volumes {
			if _, err := os.Stat(volume.Source); volume.Type == "bind" && err != nil {
				t.Errorf("%s mounts %v", name, err)
			}
		}
	}
	for variable := range services(t, example...)["node"].Environment {
		if !strings.HasPrefix(variable, "FLIPSIDE_") && variable != "COMPOSE_PROFILES" && !strings.Contains(read(rig.Root("docker-compose.yml"))+read("ports.yml"), "${"+variable+":") {
			t.Errorf("nothing reads %s", variable)
		} else if strings.HasPrefix(variable, "FLIPSIDE_") && !strings.Contains(help, "($"+variable+")") {
			t.Errorf("%s is no flag of flipside serve", variable)
		}
	}
	port := regexp.MustCompile(`\(default\s+:(\d+)\)`).FindStringSubmatch(help)[1]
	if !strings.Contains(read("Caddyfile"), "{$NODE_NAME:node} {$NODE_PORT:"+port+"}") || !strings.Contains(read("Dockerfile"), "EXPOSE "+port) {
		t.Errorf("a node listens on %s, and the Caddyfile or the Dockerfile disagrees", port)
	}
}

func TestSettingsComeFromTheEnvFile(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"": `{"caddy":{"Environment":{"SITE":":8080"},"Ports":[{"Target":8080,"Published":"8080"}]},"redis":{"Command":["redis-server","/deploy/redis.conf"]},
			"node":{"Deploy":{"Replicas":2},"Environment":{"FLIPSIDE_REDIS":"redis://redis:6379","FLIPSIDE_PUBLIC_URL":""}}}`,
		"PORT=9000 NODES=5 REDIS_MEMORY=2gb FLIPSIDE_PASSPHRASE=owl": `{"caddy":{"Ports":[{"Target":8080,"Published":"9000"}]},
			"redis":{"Command":["redis-server","/deploy/redis.conf","--maxmemory","2gb"]},"node":{"Deploy":{"Replicas":5},"Environment":{"FLIPSIDE_PASSPHRASE":"owl"}}}`,
		"DOMAIN=play.example.org": `{"caddy":{"Ports":[{"Published":"80"},{"Published":"443","Protocol":"tcp"},{"Published":"443","Protocol":"udp"}]}}`,
	} {
		stack := services(t, strings.Fields(settings)...)
		if lacks := rig.Lacks(rig.JSON(stack), want); lacks != "" || len(stack) != 3 {
			t.Errorf("with %q there are %d services, and %s", settings, len(stack), lacks)
		}
	}
}

func TestTheNodesAndTheBackupShareAVolumeThatTheNodesUserOwns(t *testing.T) {
	t.Parallel()
	stack, image := services(t), read("Dockerfile")
	folder := stack["node"].Environment["FLIPSIDE_FILES"]
	for name, at := range map[string]string{"node": folder, "redis": stack["redis"].Environment["FILES"]} {
		if !strings.Contains(fmt.Sprint(stack[name].Volumes), "{volume files "+at+"}") {
			t.Errorf("%s has no volume at %q: %v", name, at, stack[name].Volumes)
		}
	}
	user := regexp.MustCompile(`USER (\S+)`).FindStringSubmatch(image)[1]
	// The twin's nodes have no other place to write to, so these are all.
	for _, written := range []string{folder, regexp.MustCompile(`XDG_DATA_HOME=(\S+)`).FindStringSubmatch(image)[1]} {
		if !regexp.MustCompile(`COPY .*--chown=`+user+` \S+ `+written+`\n`).MatchString(image) || stack["redis"].Environment["FILES_OWNER"] != user {
			t.Errorf("the image, or a restore, doesn't give %s to %s", written, user)
		}
	}
}

func TestADomainTurnsOnHTTPSHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	for _, domain := range []string{"play.example.org", "https://play.example.org", "https://play.example.org/"} {
		stack := services(t, "DOMAIN="+domain)
		adapt := strings.NewReplacer("$$", "$", "caddy run", pinnedCaddy(t)+" adapt", "/etc/caddy", "deploy").Replace(stack["caddy"].Command[2])
		config := run(t, []string{"SITE=" + stack["caddy"].Environment["SITE"]}, "sh", "-c", adapt)
		if !strings.Contains(config, `"listen":[":443"]`) || !strings.Contains(config, `"match":[{"host":["play.example.org"]}]`) {
			t.Errorf("%s gives %s", domain, config)
		}
		node := rig.StartNode(t, "--public-url", stack["node"].Environment["FLIPSIDE_PUBLIC_URL"])
		if got := rig.Get[protocol.Server](node.Site, "server").PublicURL; got != "https://play.example.org" {
			t.Errorf("%s gives links to %s", domain, got)
		}
	}
	plain := services(t, "DOMAIN=http://play.example.org")["node"].Environment["FLIPSIDE_PUBLIC_URL"]
	if out, err := exec.CommandContext(t.Context(), rig.Binary(t), "--public-url", plain).CombinedOutput(); err == nil || !strings.Contains(string(out), "DOMAIN is a name") {
		t.Errorf("with http:// the node says %s", out)
	}
}

func TestPrometheusTakesItsFilesAndAlertsOnMetricsThatANodeHas(t *testing.T) {
	t.Parallel()
	promtool, metrics := rig.Need(t, "promtool"), "127.0.0.1:"+rig.FreePort()
	run(t, nil, promtool, "check", "config", "deploy/prometheus/prometheus.yml")
	run(t, nil, promtool, "test", "rules", "deploy/testdata/alerts.yml")
	rig.StartNode(t, "--metrics-listen", metrics)
	served := rig.NewSite(t, "http://"+metrics).Call("GET /metrics", "", "").Body
	for _, series := range regexp.MustCompile(`flipside_\w+(\{.*?\})?`).FindAllString(read("prometheus/alerts.yml"), -1) {
		if !strings.Contains(served, "\n"+series) { // from the start, or its first rise would be missed
			t.Errorf("a node has no %s", series)
		}
	}
}
