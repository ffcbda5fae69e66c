package web_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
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

	const shown, upright = `.card[aria-label*=", %s,"] .photo`, "480x640 .#.."
	bo.Until(corners, fmt.Sprintf(shown, "Oma"), upright) // in the game that had begun
	ada.Press("Play again")
	bo.Press("Play again")
	browser.NewMatch(ada, bo)
	match.Finish()
	bo.Until(corners, fmt.Sprintf(shown, "Grandma"), upright)
}

func TestTwoDealsOfADeckMakeTheSameRequestsInTheSameOrder(t *testing.T) {
	node, chromium := start(t)
	maker := chromium.Person().Go(node.URL + "/new-deck")
	addPhotos(t, maker, 12)
	maker.Says("12 pairs")
	deck := saveDeck(maker, node)
	is(t, "the grid that is offered", browser.Eval[string](maker, "$('[name=grid]').value"), "4x6")
	maker.Choose("size", "4x5")
	maker.Says("Each game draws 10 of the 12")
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
	p.Do("scrollTo(0, 1e6)")
	p.Until("((box) => box.top > 0 && box.bottom < innerHeight)($('.failures').getBoundingClientRect())")
}

// corners tells which of an image's are dark, row by row, and its size.
const corners = `((photo) => {
	const pen = new OffscreenCanvas(4, 4).getContext('2d');
	pen.drawImage(photo, 0, 0, 4, 4);
	const black = [[0, 0], [3, 0], [0, 3], [3, 3]].map(([x, y]) => pen.getImageData(x, y, 1, 1).data[0] < 80 ? '#' : '.');
	return photo.naturalWidth + 'x' + photo.naturalHeight + ' ' + black.join('');
})($(%q)) === %q`

// stripes has a canvas give back what it does in a browser that resists fingerprinting.
const stripes = `CanvasRenderingContext2D.prototype.getImageData = (x, y, w, h) => new ImageData(new Uint8ClampedArray(4 * w * h).map((_, i) => i % 32 * 8), w);
	HTMLCanvasElement.prototype.toBlob = () => { throw new Error('it would be stripes') };`

func TestAPhotoIsTurnedAndIsAddedOnlyOnceEvenWhereACanvasGivesStripes(t *testing.T) {
	node, chromium := start(t)
	for _, browse := range []string{stripes, ""} {
		p, files := chromium.Person().Before(browse).Go(node.URL+"/new-deck"), photos(t, 2)
		p.Rod.MustElement("[name=photos]").MustSetFiles(files...)
		p.Says("2 pairs")
		p.Click(".thumb")
		for _, want := range []string{"640x480 ...#", "480x640 ..#.", "640x480 #...", "480x640 .#..", "640x480 ...#"} {
			p.Press("Turn the picture")
			p.Until(corners, "dialog .large", want)
		}
		p.Press("Close")
		saveDeck(p, node)
		p.Press("Edit")
		p.Until(corners, ".thumb img", "640x480 ...#")
		p.Rod.MustElement("[name=photos]").MustSetFiles(files[1])
		p.Says("IMG_0001.JPG wasn't added. It is in the deck already.")
		p.Says("2 pairs")
	}
}

func TestAWhiteDrawingOnAClearGroundShows(t *testing.T) {
	node, chromium := start(t)
	drawing := image.NewRGBA(image.Rect(0, 0, 80, 60))
	draw.Draw(drawing, image.Rect(0, 0, 40, 30), image.White, image.Point{}, draw.Src)
	file := rig.Must(os.Create(filepath.Join(t.TempDir(), "Screenshot.png")))
	rig.Check(t, errors.Join(png.Encode(file, drawing), file.Close()))
	p := chromium.Person().Go(node.URL + "/new-deck")
	p.Rod.MustElement("[name=photos]").MustSetFiles(file.Name())
	p.Until(corners, ".thumb img", "80x60 .###")
	hasRows(p, "|")
}
