package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// slate is the ground of a picture that wouldn't show on white.
var slate = color.RGBA{0x3a, 0x4a, 0x52, 0xff}

// onGround fills in what is clear: with white, unless next to nothing of the picture would show on that.
func onGround(m *image.RGBA) *image.RGBA {
	var drawn, showing int
	for i := 0; i < len(m.Pix); i += 4 {
		alpha := int(m.Pix[i+3])
		drawn += alpha
		if darkest := int(min(m.Pix[i], m.Pix[i+1], m.Pix[i+2])); 5*darkest < 4*alpha {
			showing += alpha
		}
	}
	var ground color.Color = color.White
	if 20*showing < drawn && !m.Opaque() {
		ground = slate
	}
	card := image.NewRGBA(m.Rect)
	draw.Draw(card, card.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(card, card.Rect, m, m.Rect.Min, draw.Over)
	return card
}

// widenRange gives a lossy WebP the range that Go's colours have. It is decoded in video's, where white is 235.
func widenRange(whole image.Image) {
	m, lossy := whole.(*image.YCbCr)
	if partlyClear, is := whole.(*image.NYCbCrA); is {
		m = &partlyClear.YCbCr
	} else if !lossy {
		return
	}
	widen := func(plane []uint8, from, to, span float64) {
		var wide [256]uint8
		for value := range wide {
			wide[value] = uint8(min(max((float64(value)-from)*255/span+to+0.5, 0), 255))
		}
		for i, value := range plane {
			plane[i] = wide[value]
		}
	}
	widen(m.Y, 16, 0, 219)
	widen(m.Cb, 128, 128, 224)
	widen(m.Cr, 128, 128, 224)
}
