package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"testing"

	"flipside/internal/rig"
)

func TestANodeStaysUnder500MBHoweverManyPicturesArriveAtOnce(t *testing.T) {
	node := rig.StartNode(t, "--no-rate-limits")
	ada := node.Player("Ada")
	padded := func(file []byte) string { return string(append(file, make([]byte, 10<<20-len(file))...)) }
	var deep bytes.Buffer
	rig.Check(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&deep, image.NewNRGBA64(image.Rect(0, 0, 6840, 6840))))
	var senders sync.WaitGroup
	for _, c := range []struct {
		file                  string
		senders, each, status int
	}{
		{padded(rig.FlatProgressive(8160, 6120, true, 0)), 2, 1, http.StatusCreated}, // the dearest of each kind that is taken
		{deep.String(), 1, 1, http.StatusCreated},
		{padded(rig.Photo(rig.Drawing(1000, 800, color.White), 6)), 30, 1, http.StatusCreated},
		{padded([]byte("<svg/>")), 30, 1, http.StatusBadRequest},
		{string(rig.Photo(rig.Drawing(640, 640, color.White), 1)), 30, 4, http.StatusCreated},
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
					if res.Body.Close(); res.StatusCode != c.status {
						t.Errorf("a file of %d bytes got %d", len(c.file), res.StatusCode)
					}
				}
			})
		}
	}
	senders.Wait()
	if t.Logf("the peak was %d MB", peakBytes(node)/1e6); peakBytes(node) >= 500e6 {
		t.Error("want under 500")
	}
}
