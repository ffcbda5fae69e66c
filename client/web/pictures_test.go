package web_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
)

var redraw = flag.Bool("redraw", false, "redraw the README's match, the link preview and the home screen's icons")

func TestRedrawThePictures(t *testing.T) {
	if !*redraw {
		t.Skip("this writes to the checkout; run client/web/screenshots")
	}
	node, chromium := start(t)
	chromium.Lively = true
	pictures := func(name string) string { return rig.Root("client", "web", "src", "pictures", name) }
	for _, size := range []int{192, 512} { // with a margin, as a launcher may cut an icon to a circle
		p := chromium.Person().Screen(size, size)
		p.Rod.MustSetDocumentContent(`<body style="margin:0;padding:16vh;background:#fcf5e8">` + string(rig.Must(os.ReadFile(pictures("icon.svg")))))
		p.Do("document.documentElement.style.overflow = 'hidden'")
		picture(t, p, pictures(fmt.Sprintf("icon-%d.png", size)))
	}

	match := chromium.Duel(node.URL, "4x5")
	for !browser.Eval[bool](match.Pages[0], "$$('[data-look=matched]').length >= 10 && !!$('[data-look=up]')") {
		match.Play(1)
	}
	mover := match.Mover()
	mover.Until("!$('[data-look=missed], .fresh')")
	picture(t, mover.Screen(1200, 630), pictures("preview.png"))

	for won := false; !won; { // the deals are random, and the README's match is one that Ada just wins
		ada := chromium.Person().Screen(1100, 680).Host(node.URL, "Ada")
		ada.Choose("grid", "3x4")
		match := browser.NewMatch(ada, chromium.Person().Accept(ada.Invite(), "Bo"))
		stop := film(ada)
		for match.Mover() != nil {
			time.Sleep(750 * time.Millisecond) // a person's pace, for the film
			ada.Until("!$('[data-look=missed]')")
			match.Play(1)
		}
		ada.Until("$('.result').offsetWidth && !$('.celebrating')")
		frames := stop()
		if won = browser.Eval[bool](ada, "$('.score b').innerText === '4'"); won {
			var file bytes.Buffer
			rig.Check(t, gif.EncodeAll(&file, animate(frames)))
			rig.Check(t, os.WriteFile(rig.Root("docs", "match.gif"), file.Bytes(), 0o600))
		}
		for _, p := range match.Pages {
			p.Rod.MustClose()
		}
	}
}

type still struct {
	png []byte
	at  time.Time
}

// film keeps up to 14 frames a second of what a page draws, until it is stopped.
func film(p *browser.Page) (stop func() []still) {
	var mu sync.Mutex
	var stills []still
	go p.Rod.EachEvent(func(e *proto.PageScreencastFrame) {
		_ = proto.PageScreencastFrameAck{SessionID: e.SessionID}.Call(p.Rod) // the page may have closed
		mu.Lock()
		defer mu.Unlock()
		if n, at := len(stills), e.Metadata.Timestamp.Time(); n > 0 && at.Sub(stills[n-1].at) < 70*time.Millisecond {
			stills[n-1].png = e.Data
		} else {
			stills = append(stills, still{e.Data, at})
		}
	})()
	rig.Must(0, proto.PageStartScreencast{Format: "png", MaxWidth: new(750)}.Call(p.Rod))
	return func() []still {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(stills)
	}
}

// animate makes a GIF in the film's commonest colours. Each frame holds only the pixels that have changed.
func animate(stills []still) *gif.GIF {
	var frames []image.Image
	counts := map[color.Color]int{}
	for i, s := range stills {
		frames = append(frames, rig.Must(png.Decode(bytes.NewReader(s.png))))
		for n, size := i%7, frames[i].Bounds().Size(); n < size.X*size.Y; n += 7 {
			counts[frames[i].At(n%size.X, n/size.X)]++
		}
	}
	palette := color.Palette{color.Transparent}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.Color) int { return cmp.Compare(counts[b], counts[a]) }) {
		if len(palette) < 256 && distance(c, palette.Convert(c)) > 2+len(palette)/10 {
			palette = append(palette, c)
		}
	}
	box, nearest, out := frames[0].Bounds(), map[color.Color]uint8{}, &gif.GIF{}
	shown := make([]uint8, box.Dx()*box.Dy())
	for i, frame := range frames {
		changes := image.NewPaletted(box, palette)
		for n := range shown {
			c := frame.At(n%box.Dx(), n/box.Dx())
			if nearest[c] == 0 {
				nearest[c] = uint8(1 + palette[1:].Index(c))
			}
			if nearest[c] != shown[n] {
				shown[n], changes.Pix[n] = nearest[c], nearest[c]
			}
		}
		lasts := 2 * time.Second
		if i+1 < len(stills) {
			lasts = stills[i+1].at.Sub(stills[i].at)
		}
		out.Image, out.Delay = append(out.Image, changes), append(out.Delay, int(lasts/(10*time.Millisecond)))
	}
	out.Config = image.Config{ColorModel: palette, Width: box.Dx(), Height: box.Dy()}
	return out
}

func distance(a, b color.Color) int {
	x, y := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	apart := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
	return apart(x.R, y.R) + apart(x.G, y.G) + apart(x.B, y.B) + apart(x.A, y.A)
}
