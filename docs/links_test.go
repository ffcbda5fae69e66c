package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"flipside/internal/rig"
)

var (
	link     = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	unlinked = regexp.MustCompile(`[^\w -]`)
)

// anchors returns the names by which a page's headings are linked to.
func anchors(page []byte) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(string(page), -1) {
		names = append(names, strings.ReplaceAll(unlinked.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestEveryLinkInTheManualLeadsSomewhereAndTheREADMEToEveryPage(t *testing.T) {
	pages, readme := rig.Must(filepath.Glob(rig.Root("docs", "*.md"))), rig.Root("README.md")
	for _, page := range pages {
		if !strings.Contains(string(rig.Must(os.ReadFile(readme))), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README doesn't list %s", page)
		}
	}
	for _, page := range append(pages, readme) {
		for _, found := range link.FindAllStringSubmatch(string(rig.Must(os.ReadFile(page))), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if content, err := os.ReadFile(target); err != nil || anchor != "" && !slices.Contains(anchors(content), anchor) {
				t.Errorf("%s has a link to nothing: %s", page, found[0])
			}
		}
	}
}
