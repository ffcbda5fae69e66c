package web_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

// photos writes so many as a phone would. The first is Oma's, and lies on its side.
func photos(t *testing.T, n int) (files []string) {
	dir := t.TempDir()
	for i := range n {
		name, orientation := fmt.Sprintf("IMG_%04d.JPG", i), 1
		if i == 0 {
			name, orientation = "Oma.jpg", 6
		}
		files = append(files, filepath.Join(dir, name))
		drawing := rig.Drawing(800, 600, color.RGBA{uint8(250 - 20*i), uint8(100 + 50*(i%4)), uint8(20 * i), 255})
		rig.Check(t, os.WriteFile(files[i], rig.Photo(drawing, orientation), 0o600))
	}
	return files
}

// addPhotos adds so many photos to an empty deck. It waits for each in turn, since together they can outlast one wait.
func addPhotos(t *testing.T, p *browser.Page, n int) {
	p.Rod.MustElement("[name=photos]").MustSetFiles(photos(t, n)...)
	for added := range n {
		p.Until("$$('.thumb img').length > %d", added)
	}
}

// fetches notes what a page's scripts ask the server for, in the order of asking, and then what its elements do. The browser's
// own list can't give that order: its clock is too coarse to tell two requests apart.
const fetches = `{
	const asked = [], ask = fetch;
	window.fetch = (url, options) => (asked.push(url), ask(url, options));
	performance.setResourceTimingBufferSize(1000);
	const others = () => performance.getEntriesByType('resource').filter((entry) => entry.initiatorType !== 'fetch').map(({name}) => name);
	window.requests = () => [...asked, ...others()].map((url) => new URL(url, location).pathname).filter((path) => /pictures|decks/.test(path));
}`

func TestAFamilyPlaysItsPhotosOnTwoPhonesAndAnEditShowsInTheNextGame(t *testing.T) {
	node, chromium := start(t)
	ada := chromium.Person().Phone(390, 664).Go(node.URL + "/")
	ada.Press("Make your own")
	addPhotos(t, ada, 4)
	ada.Says("4 pairs")
	ada.Reload()
	ada.Until("$$('.thumb img').filter((thumb) => thumb.naturalWidth).length === 4")
	deck := saveDeck(ada, node)
	is(t, "the faces", deck.Pairs[:3], "[[Oma Oma] [Picture 1 Picture 1] [Picture 2 Picture 2]]")
	if stored := node.Call("GET /api/v1/pictures/"+deck.Images["Oma"], "", ""); stored.Status != 200 || strings.Contains(stored.Body, rig.Secret) {
		t.Errorf("the stored picture is missing or has its metadata: %d", stored.Status)
	}

	bo := chromium.Person().Phone(360, 740).Before(fetches).Accept(ada.Invite(), "Bo")
	match := browser.NewMatch(ada, bo)
	before := browser.Eval[[]string](bo, "requests()")
	match.Play(4)
	editing := ada.Tab().Phone(390, 664).Go(node.URL + "/d/" + deck.ID)
	editing.Press("Edit")
	editing.Fill(cell(1, "first"), "Grandma")
	saveDeck(editing, node)
	editing.Go(node.URL + "/d/" + deck.ID).Says("Grandma")
	editing.Rod.MustClose()
	match.Finish()
	is(t, "the requests during the game", browser.Eval[[]string](bo, "requests()")[len(before):], "[]")

	// Turned upright, the drawing's black quarter is at the top right.
	const shown = `((photo) => {
		const pen = new OffscreenCanvas(4, 4).getContext('2d');
		pen.drawImage(photo, 0, 0, 4, 4);
		return [photo.naturalWidth, photo.naturalHeight, ...[0, 3].map((x) => pen.getImageData(x, 0, 1, 1).data[0] < 50 ? 'black' : 'colour')];
	})($('.card[aria-label*=", %s,"] .photo'))`
	is(t, "Oma in the game that had begun", browser.Eval[[]any](bo, fmt.Sprintf(shown, "Oma")), "[480 640 colour black]")
	ada.Press("Play again")
	bo.Press("Play again")
	browser.NewMatch(ada, bo)
	match.Finish()
	is(t, "Grandma in the next", browser.Eval[[]any](bo, fmt.Sprintf(shown, "Grandma")), "[480 640 colour black]")
}

func TestTwoDealsOfADeckMakeTheSameRequestsInTheSameOrder(t *testing.T) {
	node, chromium := start(t)
	maker := chromium.Person().Go(node.URL + "/new-deck")
	addPhotos(t, maker, 12)
	maker.Says("12 pairs")
	deck := saveDeck(maker, node)
	want := []string{"/api/v1/decks/" + deck.ID}
	for _, pair := range deck.Pairs {
		want = append(want, "/api/v1/pictures/"+deck.Images[pair[0]])
	}
	for range 2 {
		ada := node.Player("Ada")
		code := node.Room(ada, fmt.Sprintf(`{"deck":%q,"rows":2,"cols":3,"seats":1}`, deck.ID))
		p := chromium.Person().Before(fetches + fmt.Sprintf("localStorage['flipside.player'] = %q", rig.JSON(ada))).Go(node.URL + "/r/" + code)
		p.Press("Play")
		browser.NewMatch(p).Finish()
		p.Until("$$('.card .photo').filter((photo) => photo.naturalWidth).length === 6")
		if got := browser.Eval[[]string](p, "requests()"); !slices.Equal(got, want) {
			t.Errorf("the page asked for %q, and not %q", got, want)
		}
	}
}

func TestAFileThatIsNoPhotoIsRefusedByNameAndTheOthersAreAdded(t *testing.T) {
	node, chromium := start(t)
	files := photos(t, 2)
	for name, content := range map[string]string{"logo.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`, "IMG_7.heic": "\x00\x00\x00\x18ftypheic", "cut.png": "\x89PNG"} {
		files = append(files, filepath.Join(t.TempDir(), name))
		rig.Check(t, os.WriteFile(files[len(files)-1], []byte(content), 0o600))
	}
	slices.Reverse(files)
	p := chromium.Person().Go(node.URL + "/new-deck")
	p.Rod.MustElement("[name=photos]").MustSetFiles(files...)
	for _, said := range []string{"2 pairs", "logo.svg", "It is an SVG", "can't open a HEIC photo", "It can't be opened as a picture"} {
		p.Says(said)
	}
}
