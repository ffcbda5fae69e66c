package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"flipside/internal/rig"
)

func read(ctx context.Context, file []byte) ([]byte, error) {
	return NewReader().Read(ctx, int64(len(file)), func() io.Reader { return bytes.NewReader(file) })
}

// look gives a stored picture's size, and which of its quarters are dark, row by row.
func look(t *testing.T, file []byte) string {
	t.Helper()
	stored, err := read(t.Context(), file)
	rig.Check(t, err)
	if bytes.Contains(stored, []byte(rig.Secret)) || bytes.Contains(stored, []byte("Exif")) {
		t.Error("the metadata was kept")
	}
	m := rig.Must(jpeg.Decode(bytes.NewReader(stored)))
	size := m.Bounds().Size()
	seen := fmt.Sprint(size.X, "x", size.Y, " ")
	for _, corner := range []image.Point{{0, 0}, {size.X - 1, 0}, {0, size.Y - 1}, {size.X - 1, size.Y - 1}} {
		seen += map[bool]string{true: "#", false: "."}[color.GrayModel.Convert(m.At(corner.X, corner.Y)).(color.Gray).Y < 40]
	}
	return seen
}

func asPNG(m image.Image) []byte {
	var file bytes.Buffer
	rig.Must(0, png.Encode(&file, m))
	return file.Bytes()
}

func pngChunk(name string, content []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(content))), []byte(name), content)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// pngHeader is the start of a PNG with colour and transparency.
func pngHeader(width, height uint32, depth, interlaced byte) []byte {
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, depth, 6, 0, 0, interlaced))...)
}

// sample reads a file of a kind for which Go has no encoder. Each is 96 × 64, orange, with a black top left quarter.
func sample(name string) []byte { return rig.Must(os.ReadFile(filepath.Join("testdata", name))) }

var orange = color.RGBA{255, 160, 0, 255}

func TestAPhotoIsTurnedUprightShrunkAndStrippedWhateverItsOrientation(t *testing.T) {
	for orientation, want := range []string{
		"640x320 #...", "640x320 #...", "640x320 .#..", "640x320 ...#", "640x320 ..#.", "320x640 #...", "320x640 .#..", "320x640 ...#", "320x640 ..#.", "640x320 #...",
	} {
		for _, width := range []int{640, 2000} {
			if got := look(t, rig.Photo(rig.Drawing(width, width/2, orange), orientation)); got != want {
				t.Errorf("orientation %d at %d gives %s, want %s", orientation, width, got, want)
			}
		}
	}
}

func TestEveryFormatIsRead(t *testing.T) {
	drawing := rig.Drawing(96, 64, orange)
	var asGIF bytes.Buffer
	rig.Check(t, gif.Encode(&asGIF, drawing, nil))
	plain, exif := asPNG(drawing), rig.Exif(binary.LittleEndian, 6)
	turnedWebP := slices.Concat(sample("lossy.webp"), binary.LittleEndian.AppendUint32([]byte("EXIF"), uint32(len(exif))), exif)
	binary.LittleEndian.PutUint32(turnedWebP[4:], uint32(len(turnedWebP)-8))
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"PNG":                   {plain, "96x64 #..."},
		"PNG with EXIF":         {slices.Concat(plain[:33], pngChunk("eXIf", exif), plain[33:]), "64x96 .#.."},
		"transparent, on white": {asPNG(rig.Drawing(96, 64, color.Transparent)), "96x64 #..."},
		"a line":                {asPNG(rig.Drawing(9000, 1, orange)), "640x1 ...."},
		"a dot":                 {asPNG(rig.Drawing(1, 1, orange)), "1x1 ...."},
		"GIF":                   {asGIF.Bytes(), "96x64 #..."},
		"WebP":                  {sample("lossy.webp"), "96x64 #..."},
		"WebP with EXIF":        {turnedWebP, "64x96 .#.."},
		"lossless WebP":         {sample("lossless.webp"), "96x64 #..."},
		"transparent WebP":      {sample("alpha.webp"), "96x64 #..."},
		"progressive JPEG":      {sample("progressive.jpg"), "96x64 #..."},
		"CMYK JPEG":             {sample("cmyk.jpg"), "96x64 #..."},
		"16-bit interlaced PNG": {sample("deep.png"), "96x64 #..."},
	} {
		if got := look(t, c.file); got != c.want {
			t.Errorf("%s gives %s, want %s", name, got, c.want)
		}
	}
}

func TestColoursAreKeptAndNoPictureIsLostInItsGround(t *testing.T) {
	on := func(colour color.Color) []byte {
		m := image.NewRGBA(image.Rect(0, 0, 96, 64))
		draw.Draw(m, image.Rect(0, 0, 48, 32), image.NewUniform(colour), image.Point{}, draw.Src)
		return asPNG(m)
	}
	white := image.NewGray(image.Rect(0, 0, 96, 64))
	draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
	for name, c := range map[string]struct {
		file            []byte
		quarter, ground color.Color
	}{
		"lossy WebP":      {sample("lossy.webp"), color.Black, orange},
		"lossless WebP":   {sample("lossless.webp"), color.Black, orange},
		"half clear WebP": {sample("alpha.webp"), color.Black, color.RGBA{255, 207, 127, 255}},
		"white on clear":  {on(color.White), color.White, slate},
		"orange on clear": {on(orange), orange, color.White},
		"all white":       {asPNG(white), color.White, color.White},
	} {
		m := rig.Must(jpeg.Decode(bytes.NewReader(rig.Must(read(t.Context(), c.file)))))
		for at, want := range map[image.Point]color.Color{{8, 8}: c.quarter, {88, 56}: c.ground} {
			a, b := color.RGBAModel.Convert(m.At(at.X, at.Y)).(color.RGBA), color.RGBAModel.Convert(want).(color.RGBA)
			if math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B)) > 8 {
				t.Errorf("%s has %v at %v, want %v", name, a, at, b)
			}
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	photo := rig.Photo(rig.Drawing(96, 64, orange), 1)
	for cause, c := range map[string]struct {
		file []byte
		want error
	}{
		"an empty file":      {nil, ErrUnreadable},
		"an SVG":             {[]byte(`<?xml version="1.0"?>` + "\n" + `<SVG onload="alert(1)"/>`), ErrUnreadable},
		"a HEIC":             {[]byte("\x00\x00\x00\x18ftypheic"), ErrUnreadable},
		"a PDF":              {[]byte("%PDF-1.7"), ErrUnreadable},
		"not a picture":      {[]byte("dog,perro"), ErrUnreadable},
		"cut short":          {photo[:len(photo)-40], ErrUnreadable},
		"animated":           {sample("animated.webp"), ErrUnreadable},
		"10 MB":              {append(photo, make([]byte, MaxBytes)...), ErrTooLarge},
		"50 megapixels":      {pngHeader(7072, 7072, 8, 0), ErrTooLarge},
		"30000 on a side":    {pngHeader(40_000_000, 1, 8, 0), ErrTooLarge},
		"a 16-bit PNG":       {pngHeader(7000, 7000, 16, 0), ErrTooLarge},
		"an interlaced PNG":  {pngHeader(7000, 7000, 8, 1), ErrTooLarge},
		"a progressive JPEG": {rig.FlatProgressive(7000, 7000, false, 0), ErrTooLarge},
	} {
		if _, err := read(t.Context(), c.file); !errors.Is(err, c.want) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	for want, file := range map[error]io.Reader{errTooManyBytes: bytes.NewReader(make([]byte, MaxBytes+1)), ErrCutShort: iotest.ErrReader(io.ErrUnexpectedEOF)} {
		if _, err := NewReader().Read(t.Context(), -1, func() io.Reader { return file }); !errors.Is(err, want) {
			t.Errorf("with no size given: got %v, want %v", err, want)
		}
	}
}

func TestAFileThatHoldsHoursOfWorkIsGivenUp(t *testing.T) {
	r, file := NewReader(), rig.FlatProgressive(2000, 2000, true, 400_000)
	ctx, giveUp := context.WithCancel(t.Context())
	refusal := make(chan error, 1)
	go func() {
		_, err := r.Read(ctx, int64(len(file)), func() io.Reader { return bytes.NewReader(file) })
		refusal <- err
	}()
	rig.Eventually(t, "the picture has its turn", func() bool { return r.large.Load() > 0 })
	giveUp()
	rig.Eventually(t, "the work stops", func() bool { return len(refusal) > 0 })
	if err := <-refusal; !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "too long") {
		t.Errorf("got %v", err)
	}
}

func TestASmallPictureDoesNotWaitBehindLargeOnes(t *testing.T) {
	r, opened := NewReader(), make(chan struct{})
	stalled, hangUp := io.Pipe()
	defer hangUp.Close()
	for range largeFilesAtOnce / MaxBytes {
		go func() {
			_, _ = r.Read(t.Context(), MaxBytes, func() io.Reader { opened <- struct{}{}; return stalled })
		}()
		<-opened
	}
	rig.Check(t, r.largeWork.Acquire(t.Context(), 1))
	file := rig.Photo(rig.Drawing(cardSide, cardSide, orange), 1)
	rig.Must(r.Read(t.Context(), int64(len(file)), func() io.Reader { return bytes.NewReader(file) }))
	gone, leave := context.WithCancel(t.Context())
	leave()
	if _, err := r.Read(gone, MaxBytes, nil); !errors.Is(err, ErrBusy) {
		t.Errorf("a third large file gives %v", err)
	}
}

// FuzzRead holds any file to what its header said it would cost, and to a card's picture or a refusal.
func FuzzRead(f *testing.F) {
	for _, entry := range rig.Must(os.ReadDir("testdata")) {
		if !entry.IsDir() {
			f.Add(sample(entry.Name()))
		}
	}
	f.Add(rig.Photo(rig.Drawing(40, 24, orange), 6))
	f.Add(asPNG(rig.Drawing(1500, 1000, orange)))
	f.Add(rig.FlatProgressive(1500, 1000, true, 3))
	f.Add(rig.FlatProgressive(1500, 1000, false, 3))
	f.Add([]byte("GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var stored []byte
		var before, after runtime.MemStats
		s, err := inspect(file)
		if err == nil && s.memory > 200_000_000 {
			t.Skip("it would slow the search")
		}
		if err == nil {
			runtime.ReadMemStats(&before)
			stored, err = s.shrink(t.Context())
			runtime.ReadMemStats(&after)
		}
		if took := float64(after.TotalAlloc - before.TotalAlloc); took > s.memory+2*workBeside {
			t.Errorf("it took %.0f bytes, and its header said %.0f", took, s.memory)
		}
		if err != nil {
			if !errors.Is(err, ErrUnreadable) && !errors.Is(err, ErrTooLarge) {
				t.Errorf("an error that is no refusal: %v", err)
			}
			return
		}
		if got := rig.Must(jpeg.DecodeConfig(bytes.NewReader(stored))); max(got.Width, got.Height) > cardSide {
			t.Errorf("it is %d × %d", got.Width, got.Height)
		}
	})
}
