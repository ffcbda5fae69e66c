package main

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"flipside/internal/rig"
)

// blackPNG returns a square PNG with 16 bits for each colour. One row is packed and then repeated, which saves encoding them all.
func blackPNG(side int) []byte {
	chunk := func(name string, content []byte) []byte {
		body := append([]byte(name), content...)
		return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), body...), crc32.ChecksumIEEE(body))
	}
	var packed bytes.Buffer
	row, packer := make([]byte, 1+8*side), rig.Must(flate.NewWriter(&packed, flate.BestCompression))
	rig.Must(packer.Write(row))
	rig.Must(0, packer.Flush())
	const zlibHeader, lastBlock = "\x78\x01", "\x03\x00"
	adlerOfZeros := uint32(len(row)*side%65521)<<16 | 1
	pixels := binary.BigEndian.AppendUint32([]byte(zlibHeader+strings.Repeat(packed.String(), side)+lastBlock), adlerOfZeros)
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(side)), uint32(side))
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", append(size, 16, 6, 0, 0, 0)), chunk("IDAT", pixels), chunk("IEND", nil))
}

func TestANodeStaysUnder500MBHoweverManyPicturesArriveAtOnce(t *testing.T) {
	node := rig.StartNodeAt(t, rig.PlainBinary(t), "127.0.0.1:"+rig.FreePort(), nil, "--no-rate-limits")
	ada, many := node.Player("Ada"), rig.Scale(8, 30)
	padded := func(file []byte) string { return string(append(file, make([]byte, 10<<20-len(file))...)) }
	var senders sync.WaitGroup
	for _, c := range []struct {
		file                  string
		senders, each, status int
	}{
		{padded(rig.FlatProgressive(8160, 6120, true, 0)), rig.Scale(1, 2), 1, http.StatusCreated}, // the dearest of each kind that is taken
		{string(blackPNG(6840)), 1, 1, http.StatusCreated},
		{padded(rig.Photo(rig.Drawing(1000, 800, color.White), 6)), many, 1, http.StatusCreated},
		{padded([]byte("<svg/>")), many, 1, http.StatusBadRequest},
		{string(rig.Photo(rig.Drawing(640, 640, color.White), 1)), many, rig.Scale(1, 4), http.StatusCreated},
	} {
		for range c.senders {
			senders.Go(func() {
				for range c.each {
					req := rig.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, node.URL+"/api/v1/pictures", strings.NewReader(c.file)))
					req.Header.Set("Authorization", "Bearer "+ada.Token)
					res, err := node.HTTP.Do(req) // with no limit on its wait
					if err != nil {
						t.Error(err)
						return
					}
					answer := string(rig.Must(io.ReadAll(res.Body)))
					res.Body.Close()
					// A picture waits a minute for its turn, and on a busy machine the line can be longer than that.
					if res.StatusCode != c.status && !strings.Contains(answer, "too many pictures are being read") {
						t.Errorf("a file of %d bytes got %d %s", len(c.file), res.StatusCode, answer)
					}
				}
			})
		}
	}
	senders.Wait()
	if t.Logf("the peak was %d MB", peakBytes(node)/1e6); peakBytes(node) >= 500e6 || peakBytes(node) < 350e6 {
		t.Error("want under 500, and the 350 that show that a dear one was unpacked")
	}
}
