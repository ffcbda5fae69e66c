package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"flipside/internal/rig"
)

// Not even root may use these, so they stand for what the unit forbids.
const unwritable, unreadable = "/sys/flipside", "/proc/sys/vm/drop_caches"

func TestUnderSystemdWhatTheUnitMayForbidPointsToTheDropInFile(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		flag, unit string
		hinted     bool
	}{
		{"--data=" + unwritable, "1", true}, {"--forbidden-words=" + unreadable, "1", true},
		{"--data=" + unwritable, "", false}, {"--forbidden-words=mistyped.txt", "1", false},
	} {
		cmd := command(t, t.TempDir(), "--listen=127.0.0.1:0", c.flag)
		cmd.Env = append(cmd.Env, "INVOCATION_ID="+c.unit)
		if out, err := cmd.CombinedOutput(); err == nil || strings.Contains(string(out), dropInHint) != c.hinted {
			t.Errorf("%+v ends with %v, and says %s", c, err, out)
		}
	}
	node := rig.StartNodeAt(t, rig.Binary(t), "127.0.0.1:"+rig.FreePort(), []string{"INVOCATION_ID=1"}, "--files", unwritable)
	says(t, node, "sudo systemctl edit flipside")

	section := regexp.MustCompile(`See "(.*)"`).FindStringSubmatch(dropInHint)[1]
	mentions(t, string(rig.Must(os.ReadFile(rig.Root("docs", "hosting.md")))), "# "+section+"\n")
}
