package hub

import (
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flipside/game/deck"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

var photo = rig.Photo(rig.Drawing(1200, 900, color.White), 6)

func (n *node) shows(picture string) bool {
	return n.Call("GET /api/v1/pictures/"+picture, "", "").Status == http.StatusOK
}

func photoDeck(n *node, maker protocol.Identity, replaces, oma, opa string) string {
	return n.Deck(maker, `{"pairs":[["Oma","Oma"],["Opa","Opa"]],"images":{"Oma":%q,"Opa":%q},"replaces":%q}`, oma, opa, replaces)
}

func picturesIn(folder string) int {
	return len(rig.Must(filepath.Glob(filepath.Join(folder, "pictures", "*", "*"))))
}

func TestAPictureIsServedUprightAndBareByAnyNode(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		id := a.Picture(ada, photo)
		got := b.Call("GET /api/v1/pictures/"+id, "", "")
		size := rig.Must(jpeg.DecodeConfig(strings.NewReader(got.Body)))
		if size.Width != 480 || size.Height != 640 || strings.Contains(got.Body, rig.Secret) || id == a.Picture(ada, photo) {
			t.Errorf("it is %d × %d, or has its metadata, or an id that its content gives away", size.Width, size.Height)
		}
		holds(t, got.Header, `{"Content-Type":["image/jpeg"],"X-Content-Type-Options":["nosniff"],"Cache-Control":["private, max-age=86400"]}`)

		fails(t, a.Call("POST /api/v1/pictures", "", string(photo)), 401, "bad_token")
		fails(t, a.Call("POST /api/v1/pictures", ada.Token, `<svg xmlns="http://www.w3.org/2000/svg"/>`), 400, "an SVG")
		fails(t, a.Call("POST /api/v1/pictures", ada.Token, string(rig.FlatProgressive(9000, 6000, true, 0))), 413, "50 megapixels")
		for _, wrong := range []string{schema.NewID(), "..%2F..%2Fflipside.db"} {
			fails(t, a.Call("GET /api/v1/pictures/"+wrong, "", ""), 404, "picture_not_found")
		}

		saved := a.Deck(ada, `{"name":"Familie","pairs":[[" Oma ","Oma"],["Picture 1","Hund"],["Hund","Picture 1"]],
			"images":{"Oma ":%q,"Picture 1":%[1]q},"wordless":["Picture 1"],"languages":["de-at",""]}`, id)
		holds(t, rig.Get[any](b.Site, "decks/"+saved), fmt.Sprintf(`{"name":"Familie","pairs":[["Oma","Oma"],["Picture 1","Hund"]],
			"images":{"Oma":%q,"Picture 1":%[1]q},"wordless":["Picture 1"],"languages":["de-AT",""]}`, id))
	})
}

func TestADeckThatCannotBeSavedSaysWhyAndLeavesNothing(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	ada := n.Player("Ada")
	id, two := n.Picture(ada, photo), `"pairs":[["a","b"],["c","d"]]`
	numbered := func(pairs int) string {
		var all []string
		for i := range pairs {
			all = append(all, fmt.Sprintf(`["%d","%[1]d"]`, i))
		}
		return `"pairs":[` + strings.Join(all, ",") + `]`
	}
	for fields, cause := range map[string]string{
		`"pairs":[["a","b"],["c"]]`:                                    "pair 2 must have two faces",
		`"pairs":[["a","b"],["c","\u200b"]]`:                           "pair 2 can't be used, as its second side is empty",
		`"pairs":[["a","b"],["c","` + strings.Repeat("é", 121) + `"]]`: "more than 120 characters",
		`"pairs":[["a","b"],["a","c"]]`:                                "all share faces",
		`"pairs":[]`:                                                   "at least 2 pairs",
		`"pairs":"a,b"`:                                                "pairs must be a list",
		numbered(10_001):                                               "more than 10000 pairs",
		two + `,"items":"a\nb"`:                                        "items or pairs",
		two + `,"image":{}`:                                            "there are name, items",
		two + `,"images":[]`:                                           "images must be an object",
		two + `,"images":{"e":"` + id + `"}`:                           `"e", which is no face`,
		two + `,"images":{"a":"https://example.org/a.png"}`:            "the id of a picture",
		two + `,"images":{"a":"` + schema.NewID() + `"}`:               `no such picture for "a"`,
		two + `,"wordless":["a"]`:                                      "has no picture",
		two + `,"languages":["de"]`:                                    "each of the two sides",
		two + `,"languages":["de","\"><b>"]`:                           "tags such as de",
		numbered(101) + `,"images":{"1":"` + id + `"}`:                 "can have 100 pairs",
	} {
		fails(t, n.Call("POST /api/v1/decks", ada.Token, "{"+fields+"}"), 400, cause)
	}
	holds(t, n.me(ada), `{"decks":[]}`)
	n.Deck(ada, `{%s,"images":{"1":%q}}`, numbered(100), id)
}

func TestAPictureGoesWithTheLastDeckThatUsesIt(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, bo := a.Player("Ada"), a.Player("Bo")
		shared, own, edited := a.Picture(ada, photo), a.Picture(ada, photo), a.Picture(ada, photo)
		first := photoDeck(a, ada, "", shared, own)
		photoDeck(a, ada, first, shared, edited)
		photoDeck(b, bo, "", shared, shared)
		holds(t, []bool{b.shows(shared), b.shows(own), b.shows(edited)}, `[true,true,true]`) // a game may be in play
		holds(t, a.Call("DELETE /api/v1/decks/"+first, ada.Token, "").Status, "204")
		holds(t, []bool{b.shows(shared), b.shows(own), b.shows(edited)}, `[true,false,false]`)
		a.Call("DELETE /api/v1/players/"+bo.ID+"?things=true", bo.Token, "")
		holds(t, b.shows(shared), "false")
	})
}

func TestTheSweepTakesWhatNoDeckNeedsAndItsFile(t *testing.T) {
	t.Parallel()
	redis, folder := rig.StartRedis(t), t.TempDir()
	n := startWith(t, Config{Redis: redis.URL, Files: folder})
	ada, pictures := n.Player("Ada"), map[string]string{}
	for _, name := range []string{"kept", "draft", "old draft", "expired", "replaced", "replaced long ago"} {
		pictures[name] = n.Picture(ada, photo)
	}
	redis.Do("DEL", schema.DeckKey(photoDeck(n, ada, "", pictures["kept"], pictures["expired"])))
	first := photoDeck(n, ada, "", pictures["replaced"], pictures["replaced long ago"])
	photoDeck(n, ada, first, pictures["kept"], pictures["kept"])
	for name, use := range map[string]string{"old draft": "draft", "replaced long ago": "deck:" + first} {
		const month = 31 * 24 * 60 * 60 * 1000
		redis.Do("HINCRBY", schema.PictureKey(pictures[name]), use, int64(-month))
	}
	rig.Check(t, n.hub.storage.upkeep(ledger.New(n.hub.storage.store), nil).Album.Sweep(t.Context()))
	shown := map[string]bool{}
	for name, id := range pictures {
		shown[name] = n.shows(id)
	}
	holds(t, shown, `{"kept":true,"draft":true,"old draft":false,"expired":false,"replaced":true,"replaced long ago":false}`)
	holds(t, []int{picturesIn(folder), len(redis.Keys("*:picture:*"))}, "[3,3]")
}

func TestRemoveTakesAPictureDownAtOnceAndTheDeckPlaysOn(t *testing.T) {
	t.Parallel()
	data, folder, redis := t.TempDir(), t.TempDir(), rig.StartRedis(t)
	for files, config := range map[string]Config{filepath.Join(data, "files"): {Data: data}, folder: {Redis: redis.URL, Files: folder}} {
		n := startWith(t, config)
		ada := n.Player("Ada")
		oma, opa := n.Picture(ada, photo), n.Picture(ada, photo)
		id := photoDeck(n, ada, "", oma, opa)
		rig.Check(t, Remove(t.Context(), config, "picture", opa))
		holds(t, []any{n.shows(oma), n.shows(opa), picturesIn(files), len(rig.Get[deck.Deck](n.Site, "decks/"+id).Images)}, "[true,false,1,1]")
		n.Duel(n.Site, `{"deck":"`+id+`"}`).Finish()
		if err := Remove(t.Context(), config, "picture", opa); err == nil || !strings.Contains(err.Error(), "there is no picture") {
			t.Errorf("a second time: %v", err)
		}

		config.Files = "" // an operator who leaves the flag out
		rig.Check(t, Remove(t.Context(), config, "picture", oma))
		holds(t, n.shows(oma), "false")
		rig.Check(t, n.hub.storage.upkeep(ledger.New(n.hub.storage.store), nil).Album.Sweep(t.Context()))
		holds(t, picturesIn(files), "0")
	}
}

func TestPicturesOutlastARestartAndAMoveToFiles(t *testing.T) {
	t.Parallel()
	redis, data, folder := rig.StartRedis(t), t.TempDir(), t.TempDir()
	for _, configs := range [][2]Config{{{Data: data}, {Data: data}}, {{Redis: redis.URL}, {Redis: redis.URL, Files: folder}}} {
		before := startWith(t, configs[0])
		id := before.Picture(before.Player("Ada"), photo)
		before.stop()
		holds(t, startWith(t, configs[1]).shows(id), "true")
	}
	n := startWith(t, Config{Files: folder})
	rig.Check(t, os.WriteFile(filepath.Join(folder, "pictures"), nil, 0o600))
	fails(t, n.Call("POST /api/v1/pictures", n.Player("Ada").Token, string(photo)), 503, "files didn't answer")
}

func TestAnAddressCanStoreOnlySoManyBytesOfPictures(t *testing.T) {
	t.Parallel()
	noise := image.NewGray(image.Rect(0, 0, 640, 640))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // it never fails
	file := string(rig.Photo(noise, 1))
	n := startWith(t, Config{Redis: rig.StartRedis(t).URL}) // with no files, they count like all else in the store
	ada := n.Player("Ada")
	size := len(n.Call("GET /api/v1/pictures/"+n.Picture(ada, []byte(file)), "", "").Body)
	for range 16<<20/(size+200) - 1 {
		n.Picture(ada, []byte(file))
	}
	fails(t, n.Call("POST /api/v1/pictures", ada.Token, file), 429, "stored")
}
