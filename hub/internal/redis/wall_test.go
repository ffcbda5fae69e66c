package redis

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// What the compiler exports of a package names every type that an importer has to compile against. Each of go-redis's
// leads to its ClusterClient, which is the costly one.
func TestNoImporterCanSeeGoRedis(t *testing.T) {
	hidesGoRedis(t, "flipside/hub/internal/redis", "RunEvenIfFull")
	hidesGoRedis(t, "flipside/internal/rig", "StartSentinels")
}

func hidesGoRedis(t *testing.T, pkg, exportedName string) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", pkg).Output()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := os.ReadFile(strings.TrimSpace(string(out)))
	if err != nil {
		t.Fatal(err)
	}
	exported, _, found := bytes.Cut(archive, []byte("\n$$\n"))
	if !found || !bytes.Contains(exported, []byte(exportedName)) {
		t.Fatal("the compiler's export data is not where it was")
	}
	if bytes.Contains(exported, []byte("XAutoClaim")) { // a method of each of its clients
		t.Errorf("in %s, an exported type or a function that can be inlined reaches go-redis; put it behind an interface", pkg)
	}
}
