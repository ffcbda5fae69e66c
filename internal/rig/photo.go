package rig

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
)

// Secret is in every Photo's EXIF, where a phone puts the place at which it was taken.
const Secret = "taken at 52.52N 13.40E"

// Drawing returns a picture of one colour, but for its top left quarter, which is black.
func Drawing(width, height int, colour color.Color) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.Black, image.Point{}, draw.Src)
	return m
}

// Exif returns a directory with an orientation in it, and Secret.
func Exif(order binary.AppendByteOrder, orientation int) []byte {
	exif := []byte("MM")
	if order == binary.LittleEndian {
		exif = []byte("II")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint32(exif, 1), uint16(orientation))
	return append(exif, "\x00\x00\x00\x00\x00\x00"+Secret...)
}

// Photo returns a JPEG as a phone stores it: as the sensor saw it, with the way to turn it in its EXIF.
func Photo(m image.Image, orientation int) []byte {
	var file bytes.Buffer
	Must(0, jpeg.Encode(&file, m, nil))
	exif := append([]byte("Exif\x00\x00"), Exif(binary.BigEndian, orientation)...)
	return slices.Concat(binary.BigEndian.AppendUint16([]byte{0xff, 0xd8, 0xff, 0xe1}, uint16(len(exif)+2)), exif, file.Bytes()[2:])
}

// FlatProgressive returns a progressive JPEG that is all grey, with its colour at half the size or at the full. Go has no
// encoder for one. After the first scan come so many more, each of which costs a decoder as much and adds nothing.
func FlatProgressive(width, height int, halfColour bool, more int) []byte {
	segment := func(marker byte, content ...byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
	}
	sampling, side, blocks := byte(0x11), 8, 3
	if halfColour {
		sampling, side, blocks = 0x22, 16, 6
	}
	oneCode := func(class, value byte) []byte {
		return segment(0xc4, slices.Concat([]byte{class, 1}, make([]byte, 15), []byte{value})...)
	}
	units := (width + side - 1) / side * ((height + side - 1) / side)
	emptyBands := append(segment(0xda, 1, 1, 0, 1, 63, 0), make([]byte, 2*(width*height/64/16384+2))...) // 16,384 blocks in 15 bits
	return slices.Concat([]byte{0xff, 0xd8}, segment(0xdb, append([]byte{0}, bytes.Repeat([]byte{1}, 64)...)...),
		segment(0xc2, 8, byte(height>>8), byte(height), byte(width>>8), byte(width), 3, 1, sampling, 0, 2, 0x11, 0, 3, 0x11, 0),
		oneCode(0, 0), oneCode(0x10, 0xe0), segment(0xda, 3, 1, 0, 2, 0, 3, 0, 0, 0, 0), make([]byte, units*blocks/8+1),
		bytes.Repeat(emptyBands, more), []byte{0xff, 0xd9})
}
