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
	out, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := os.ReadFile(strings.TrimSpace(string(out)))
	if err != nil {
		t.Fatal(err)
	}
	exported, _, found := bytes.Cut(archive, []byte("\n$$\n"))
	if !found || !bytes.Contains(exported, []byte("RunEvenIfFull")) {
		t.Fatal("the compiler's export data is not where it was")
	}
	if bytes.Contains(exported, []byte("ClusterClient")) {
		t.Error("an exported type, or a function that can be inlined, reaches go-redis; put it behind the interface driver")
	}
}
