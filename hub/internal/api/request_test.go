package api

import (
	"testing"

	"flipside/room"
)

func FuzzDecodeBody(f *testing.F) {
	f.Add([]byte(`{"seats":3,"bots":["easy"],"columns":4}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if err := decodeBody(body, &room.Options{}); err != nil && len(err.Error()) > 400 {
			t.Errorf("%q gives %v", body, err)
		}
	})
}
