package deploy_test

import (
	"debug/elf"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// servesAMatch runs a binary in an empty folder.
func servesAMatch(t *testing.T, binary string) {
	node := rig.StartNodeAt(t, binary, "127.0.0.1:"+rig.FreePort(), nil)
	script := regexp.MustCompile(`src="\./([^"]+)"`).FindStringSubmatch(node.Call("GET /", "", "").Body)
	if script == nil || node.Call("GET /"+script[1], "", "").Status != 200 {
		t.Errorf("the page's script %q isn't served", script)
	}
	table := node.Duel(node.Site, `{"deck":"`+node.Deck(node.Player("Maker"), `{"items":"a\nb\nc\nd"}`)+`"}`)
	table.Finish()
	rig.Eventually(t, "the game is counted", func() bool { return rig.Get[protocol.Profile](node.Site, "players/"+table[0].Player.ID).Games == 1 })
	run(t, nil, binary, "health", "--listen", node.Addr)
}

// No engine runs here, so nothing else would notice.
func TestTheImageIsBuiltFromEveryFileThatTheBinaryNeeds(t *testing.T) {
	t.Parallel()
	const files = `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}`
	needed := strings.Fields(run(t, nil, "go", "list", "-deps", "-f", `{{if .Module}}{{if .Module.Main}}`+files+`{{end}}{{end}}`, "./cmd/flipside"))
	if !slices.Contains(needed, "flipside/docs/openapi.yaml") {
		t.Fatalf("the binary needs only %s", needed)
	}
	glob := strings.NewReplacer("**/", "(.*/)?", "*", "[^/]*", ".", `\.`)
	for pattern := range strings.FieldsSeq(read(rig.Root(".dockerignore"))) {
		ignored := regexp.MustCompile("^flipside/" + glob.Replace(strings.TrimPrefix(pattern, "/")) + "(/|$)")
		if i := slices.IndexFunc(needed, ignored.MatchString); i >= 0 {
			t.Errorf(".dockerignore's %s leaves out %s", pattern, needed[i])
		}
	}
}

func TestEveryWayOfBuildingServesAMatch(t *testing.T) {
	rig.InCI(t)
	if runtime.GOOS != "linux" {
		rig.Skip(t, "this builds flipside again, on Linux")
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
	if !rig.Long { // nothing that was compiled here serves a clone
		return
	}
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

func TestAReleaseInstallsAndPlaysOnEachProcessor(t *testing.T) {
	rig.InCI(t)
	if runtime.GOOS != "linux" {
		rig.Skip(t, "this builds flipside again, on Linux")
	}
	t.Parallel()
	for _, program := range []string{"bash", "tar", "sha256sum", "nfpm", "dpkg"} {
		rig.Need(t, program)
	}
	processors := map[string]string{"amd64": "x86_64", "arm64": "aarch64", "arm": "arm -cpu arm1176"} // the first Raspberry Pi's
	if !rig.Long {
		processors = map[string]string{runtime.GOARCH: processors[runtime.GOARCH]}
	}
	dist, platforms := t.TempDir(), "linux/"+strings.Join(slices.Sorted(maps.Keys(processors)), " linux/")
	run(t, []string{"PLATFORMS=" + platforms}, "deploy/release", "v9.9.9", dist)
	run(t, []string{"DIST=" + dist}, "sh", "-c", `cd "$DIST" && sha256sum -c checksums.txt && for archive in *.tar.gz; do tar -xzf $archive; done`)
	for arch, processor := range processors {
		t.Run(arch, func(t *testing.T) {
			binary, packaged := dist+"/flipside_v9.9.9_linux_"+arch+"/flipside", strings.Replace(arch+".", "arm.", "armhf.", 1)
			if got := run(t, nil, "dpkg-deb", "--field", dist+"/flipside_v9.9.9_"+packaged+"deb", "Architecture"); got != packaged[:5]+"\n" {
				t.Errorf("the package is for %s", got)
			}
			if arch != runtime.GOARCH {
				rig.Need(t, "qemu-"+strings.Fields(processor)[0])
				rig.Check(t, os.WriteFile(binary+".sh", []byte("#!/bin/sh\nexec qemu-"+processor+" "+binary+` "$@"`), 0o700)) //nolint:gosec // to be run
				binary += ".sh"
			}
			if version := run(t, nil, binary, "--version"); version != "flipside v9.9.9\n" {
				t.Errorf("the version is %q", version)
			}
			servesAMatch(t, binary)
		})
	}
	t.Run("the package", func(t *testing.T) {
		root := t.TempDir()
		run(t, nil, "dpkg-deb", "--extract", dist+"/flipside_v9.9.9_"+runtime.GOARCH+".deb", root)
		servesAMatch(t, root+"/usr/bin/flipside")
		if manual := rig.Must(filepath.Glob(root + "/usr/share/doc/flipside/docs/[ho]*")); len(manual) != 2 {
			t.Errorf("want hosting.md and openapi.yaml, and got %s", manual)
		}
		units := rig.Must(filepath.Glob(root + "/lib/systemd/system/*"))
		for _, unit := range units {
			rig.Check(t, os.WriteFile(unit, []byte(strings.ReplaceAll(read(unit), "/usr/bin/", root+"/usr/bin/")), 0o600))
		}
		dropIn := regexp.MustCompile("(?s)```ini\n(.*?)```").FindStringSubmatch(read(rig.Root("docs", "hosting.md")))[1]
		rig.Check(t, os.Mkdir(root+"/lib/systemd/system/flipside.service.d", 0o700))
		rig.Check(t, os.WriteFile(root+"/lib/systemd/system/flipside.service.d/override.conf", []byte(dropIn), 0o600))
		verify := []string{"sh", "-c", `exec "$@" 2>&1`, "-", rig.Need(t, "systemd-analyze"), "verify", "--man=no"}
		if faults := run(t, nil, append(verify, units...)...); len(units) != 3 || strings.Contains(faults, "flipside") {
			t.Errorf("of %s, systemd says %s", units, faults)
		}
	})
}
