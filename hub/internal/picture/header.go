package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// details are what image.DecodeConfig doesn't tell.
type details struct {
	// memory is the most bytes that Go's decoder allocates, and kind what makes it so.
	memory float64
	kind   string
	// orientation is EXIF's, from 1 to 8.
	orientation int
	animated    bool
}

func detailsOf(file []byte, format string, config image.Config) details {
	const block = 32 // decoders round up to whole ones
	pixels := float64(config.Width+block) * float64(config.Height+block)
	switch format {
	case "jpeg":
		return jpegDetails(file, pixels)
	case "png":
		return pngDetails(file, pixels)
	case "webp":
		return webpDetails(file, pixels)
	}
	return details{memory: 2 * pixels, orientation: 1} // a GIF's first frame, which is copied if it is interlaced
}

// adobeRGB looks for the segment that has a JPEG's colours converted in a copy. It may lie anywhere.
func adobeRGB(file []byte) bool {
	for {
		_, rest, found := bytes.Cut(file, []byte("Adobe"))
		if !found || len(rest) > 6 && rest[6] == 0 {
			return found
		}
		file = rest
	}
}

func jpegDetails(file []byte, pixels float64) details {
	const progressive, scan, app1 = 0xc2, 0xda, 0xe1
	const dearest = 4*4 + 4 + 4 // for a file that isn't laid out in the usual way
	d := details{memory: dearest * pixels, kind: "an unusual JPEG", orientation: 1}
	framed := false // the decoder goes by the first frame
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != scan; {
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if marker == 0xff { // padding
			rest = rest[1:]
			continue
		}
		if marker == 0 || marker >= 0xd0 && marker <= 0xd9 || end < 4 || end > len(rest) { // the first two have no length
			break
		}
		switch segment := rest[4:end]; {
		case marker == app1 && bytes.HasPrefix(segment, []byte(exifPrefix)):
			d.orientation = orientationOf(segment)
		case framed || len(segment) < 6:
		case marker == progressive:
			d.memory, d.kind = progressiveBytes(segment[6:], adobeRGB(file))*pixels, "a progressive JPEG"
			framed = true
		case marker == 0xc0 || marker == 0xc1:
			d.memory, d.kind = float64(segment[5]+4)*pixels, "a JPEG for print" // a plane for each colour, and perhaps a copy
			framed = true
		}
		rest = rest[end:]
	}
	return d
}

// progressiveBytes is for each pixel: four for every sample while the scans come in, and then the planes.
func progressiveBytes(components []byte, rgb bool) float64 {
	n := float64(len(components) / 3)
	switch {
	case n == 1:
		return 5
	case n != 3 || rgb || components[0] == 'R':
		return 5*n + 4
	case components[1] == 0x22 && components[4] == 0x11 && components[7] == 0x11: // colour at half the size, each way
		return 5 * 1.5
	}
	return 5 * n
}

func pngDetails(file []byte, pixels float64) details {
	d := details{memory: 2 * 8 * pixels, kind: "an unusual PNG", orientation: 1}
	for rest := file[8:]; len(rest) >= 12; {
		size := uint64(binary.BigEndian.Uint32(rest))
		if size+12 > uint64(len(rest)) {
			break
		}
		switch name, chunk := string(rest[4:8]), rest[8:8+size]; {
		case name == "eXIf":
			d.orientation = orientationOf(chunk)
		case name == "IHDR" && len(rest) == len(file)-8 && size == 13: // the decoder refuses a second
			d.memory, d.kind = 4*pixels, "an interlaced PNG"
			if chunk[8] == 16 {
				d.memory, d.kind = 8*pixels, "a 16-bit PNG"
			}
			if chunk[12] != 0 { // its passes are pictures of their own
				d.memory *= 2
			}
		}
		rest = rest[12+size:]
	}
	return d
}

func webpDetails(file []byte, pixels float64) details {
	const codeTables, partitions = 150_000_000, 128 << 20 // a small picture can ask for either
	d := details{memory: 2*pixels + partitions, orientation: 1}
	for rest := file[12:]; len(rest) >= 8; {
		size := uint64(binary.LittleEndian.Uint32(rest[4:]))
		switch string(rest[:4]) {
		case "VP8L", "ALPH":
			d.memory, d.kind = 9*pixels+codeTables, "a lossless or transparent WebP"
		case "ANIM":
			d.animated = true
		case "EXIF":
			d.orientation = orientationOf(rest[8:min(8+size, uint64(len(rest)))])
		}
		rest = rest[min(8+size+size%2, uint64(len(rest))):]
	}
	return d
}

const exifPrefix = "Exif\x00\x00"

// orientationOf reads the one tag that matters from EXIF's first directory. A picture that doesn't say is upright.
func orientationOf(exif []byte) int {
	const tag, entry = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	first := uint64(order.Uint32(exif[4:])) + 2
	if first > uint64(len(exif)) {
		return 1
	}
	entries := exif[first:]
	for n := order.Uint16(exif[first-2:]); n > 0 && len(entries) >= entry; n, entries = n-1, entries[entry:] {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return value
		}
	}
	return 1
}
