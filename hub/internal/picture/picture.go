// Package picture turns what somebody sends into a card's picture: a small, upright JPEG that holds nothing but pixels.
// It bounds the memory that this takes, however many arrive at once, and stores nothing.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	_ "image/png" // the same
	"io"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp" // the same

	"flipside/internal/reason"
)

const (
	// MaxBytes is the largest file.
	MaxBytes  = 10 << 20
	maxPixels = 50_000_000
	// maxSide bounds the rows that a decoder holds beside the picture.
	maxSide = 30_000
	// maxMemory is for unpacking one picture. It is enough for a progressive JPEG of maxPixels, as cameras sample colour.
	maxMemory = 380_000_000

	// cardSide is the longer side of what is stored.
	cardSide = 640
	quality  = 80
)

// Every refusal wraps one of these.
var (
	ErrTooLarge   = reason.Give(errors.New("the picture is too large"), "picture_too_large")
	ErrUnreadable = errors.New("the picture can't be read")
)

// A source is a file whose header has been read and found to be within the limits.
type source struct {
	file   []byte
	format string
	details
}

func inspect(file []byte) (source, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case errors.Is(err, image.ErrFormat):
		return source{}, fmt.Errorf("%w: it is %s; send a JPEG, PNG, WebP or GIF", ErrUnreadable, otherKind(file))
	case err != nil || config.Width < 1 || config.Height < 1:
		return source{}, damaged(format)
	case max(config.Width, config.Height) > maxSide || int64(config.Width)*int64(config.Height) > maxPixels:
		return source{}, fmt.Errorf("%w: it is %d × %d, and the limit is %d megapixels, with %d on a side",
			ErrTooLarge, config.Width, config.Height, maxPixels/1_000_000, maxSide)
	}
	s := source{file, format, detailsOf(file, format, config)}
	switch {
	case s.animated:
		return s, fmt.Errorf("%w: it is an animated WebP; send a still picture", ErrUnreadable)
	case s.memory > maxMemory:
		return s, fmt.Errorf("%w: as %s of %d × %d it takes too much memory; make it smaller, or save it as an ordinary JPEG",
			ErrTooLarge, s.kind, config.Width, config.Height)
	}
	return s, nil
}

func damaged(format string) error {
	return fmt.Errorf("%w: this %s file is damaged, cut short or of a rare kind", ErrUnreadable, format)
}

// otherKind names what people send in place of a picture that can be read.
func otherKind(file []byte) string {
	start := file[:min(len(file), 1024)]
	has := func(at int, sign string) bool { return len(start) > at && bytes.HasPrefix(start[at:], []byte(sign)) }
	switch {
	case len(file) == 0:
		return "an empty file"
	case bytes.Contains(bytes.ToLower(start), []byte("<svg")):
		return "an SVG, which can hold a script"
	case has(4, "ftypavi"):
		return "an AVIF"
	case has(4, "ftyphei"), has(4, "ftypmif"):
		return "a HEIC"
	case has(4, "ftyp"):
		return "a video"
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return "a TIFF, or a camera's raw file"
	case has(0, "BM"):
		return "a BMP"
	case has(0, "%PDF"):
		return "a PDF"
	}
	return "not a picture of a known kind"
}

// shrink gives up when ctx ends, as a small file can hold hours of work.
func (s source) shrink(ctx context.Context) ([]byte, error) {
	whole, _, err := image.Decode(impatient{ctx, bytes.NewReader(s.file)})
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%w: it takes too long to unpack", ErrTooLarge)
	case err != nil || whole.Bounds().Empty():
		return nil, damaged(s.format)
	}
	if s.format == "webp" {
		widenRange(whole)
	}
	var small bytes.Buffer
	err = jpeg.Encode(&small, onGround(fit(whole, s.orientation)), &jpeg.Options{Quality: quality})
	return small.Bytes(), err
}

// An impatient reader fails once its context has ended.
type impatient struct {
	ctx context.Context
	io.Reader
}

func (r impatient) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// turns say, for each of EXIF's orientations, how a stored x and y make the upright x, and then the upright y.
var turns = [9][4]float64{
	1: {1, 0, 0, 1}, 2: {-1, 0, 0, 1}, 3: {-1, 0, 0, -1}, 4: {1, 0, 0, -1},
	5: {0, 1, 1, 0}, 6: {0, -1, 1, 0}, 7: {0, -1, -1, 0}, 8: {0, 1, -1, 0},
}

// average reads each pixel once, which is all that a large photo has time for and all that it needs.
var average = &draw.Kernel{Support: 0.5001, At: func(float64) float64 { return 1 }}

// fit draws a picture upright, no larger than a card needs. Unlike Scale, Transform takes no memory of its own.
func fit(whole image.Image, orientation int) *image.RGBA {
	from, turn := whole.Bounds(), turns[orientation]
	width, height := float64(from.Dx()), float64(from.Dy())
	if turn[0] == 0 {
		width, height = height, width
	}
	shrunk := max(width, height, cardSide) / cardSide
	card := image.NewRGBA(image.Rect(0, 0, max(int(width/shrunk+0.5), 1), max(int(height/shrunk+0.5), 1)))

	w, h := float64(card.Rect.Dx()), float64(card.Rect.Dy())
	m := f64.Aff3{turn[0] * w / width, turn[1] * w / width, 0, turn[2] * h / height, turn[3] * h / height, 0}
	middleX, middleY := float64(from.Min.X+from.Max.X)/2, float64(from.Min.Y+from.Max.Y)/2
	m[2], m[5] = w/2-m[0]*middleX-m[1]*middleY, h/2-m[3]*middleX-m[4]*middleY
	kernel := draw.BiLinear
	if shrunk > 3 {
		kernel = average
	}
	kernel.Transform(card, m, whole, from, draw.Over, nil)
	return card
}
