package socket

import (
	"testing"

	"github.com/coder/websocket"

	"flipside/hub/protocol"
)

func FuzzParse(f *testing.F) {
	for _, message := range []string{`{"type":"flip","card":1,"step":2}`, `{"type":"join","token":"a","client":1}`, `{"type":"bot","level":"easy"}`, `{"type":"react","emoji":"👍"}`} {
		f.Add([]byte(message))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		c, err := parse(websocket.MessageText, message)
		if err == nil && c.Type == protocol.TypeFlip && (c.Card == nil || c.Step == nil) || err != nil && len(err.Error()) > 400 {
			t.Errorf("%q gives %+v and %v", message, c, err)
		}
	})
}
