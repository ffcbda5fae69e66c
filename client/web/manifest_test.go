package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// iconOpens waits until an icon that is added now would open an address.
func iconOpens(t *testing.T, p *browser.Page, address string) {
	t.Helper()
	rig.Eventually(t, "the icon opens "+address, func() bool {
		manifest := rig.Must(proto.PageGetAppManifest{}.Call(p.Rod))
		if manifest.Data == "" { // the link has just changed
			return false
		}
		start := rig.Decode[map[string]any](manifest.Data)["start_url"].(string)
		return rig.Must(rig.Must(url.Parse(manifest.URL)).Parse(start)).String() == address
	})
}

func TestItCanBeAddedToAHomeScreen(t *testing.T) {
	node, chromium := startWhole(t)
	p := chromium.Person().Go(node.URL + "/r/" + node.Room(node.Player("Bo"), `{}`))
	iconOpens(t, p, node.URL+"/")
	manifest := rig.Must(proto.PageGetAppManifest{}.Call(p.Rod))
	is(t, "the manifest", []any{manifest.URL, manifest.Errors}, []any{node.URL + "/manifest.webmanifest?from=", "[]"})
	for _, obstacle := range rig.Must(proto.PageGetInstallabilityErrors{}.Call(p.Rod)).InstallabilityErrors {
		is(t, "the only obstacle", obstacle.ErrorID, "in-incognito")
	}
	for _, icon := range rig.Decode[struct{ Icons []struct{ Src, Sizes string } }](manifest.Data).Icons {
		p.Until("((img) => (img.src = %q, img.decode().then(() => img.width + 'x' + img.height === %q)))(new Image())", node.URL+"/"+icon.Src, icon.Sizes)
	}
}

func TestAHomeScreensIconOpensTheKeptRoomOrTheClassThatItWasAddedFrom(t *testing.T) {
	node, chromium := startWhole(t)
	p, bo := chromium.Person().Host(node.URL, "Ada"), node.Player("Bo")
	p.Invite()
	code := codeOf(p)
	guest := chromium.Person().Go(node.URL + "/r/" + code)
	iconOpens(t, guest, node.URL+"/")
	television := chromium.Person().Go(node.URL + "/w/" + code)
	iconOpens(t, television, node.URL+"/")
	other := node.Join(code, bo)
	p.Until("$('.card')")
	iconOpens(t, p, node.URL+"/")
	other.Send(`{"type":"keep"}`)
	iconOpens(t, p, node.URL+"/r/"+code)
	iconOpens(t, television, node.URL+"/w/"+code)
	is(t, "Apple's picture", browser.Eval[string](p, "document.querySelector('link[rel=apple-touch-icon]').href"), node.URL+"/icon-192.png")
	p.Rod.MustEval("() => history.back()")
	iconOpens(t, p, node.URL+"/")

	class := rig.Ask[protocol.Class](node.Site, "POST /api/v1/classes", bo.Token, `{"seats":1}`).ID
	teacher := as(chromium.Person(), bo).Go(node.URL + "/c/" + class + "/teacher")
	iconOpens(t, teacher, node.URL+"/c/"+class+"/teacher")
	cy := node.Player("Cy")
	game := node.Match(cy, `{"class":"`+class+`"}`)
	node.Join(game, cy).Close()
	pupil := as(chromium.Person(), cy).Go(node.URL + "/r/" + game)
	iconOpens(t, pupil, node.URL+"/c/"+class)
}

func TestAnIconOpensNothingButALastingPageOfTheSite(t *testing.T) {
	node := serve(t, hub.Config{})
	for from, want := range map[string]string{
		"": "./", "c/abc": "./c/abc", "c/abc/screen": "./c/abc/screen", "r/K7QX2M": "./r/K7QX2M",
		"key": "./", "c/abc/next": "./", "/example.org": "./", `r/a","scope":"/`: "./", "r/a\n": "./",
	} {
		rig.Holds(t, node.Call("GET /manifest.webmanifest?from="+url.QueryEscape(from), "", "").Body, `{"start_url":"`+want+`","scope":"./"}`)
	}
	if page := node.Call("GET /c/abc", "", "").Body; !strings.Contains(page, `href="./../manifest.webmanifest?from=c%2fabc"`) {
		t.Errorf("before any script has run, the page is %s", page)
	}
}
