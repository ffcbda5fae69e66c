package schema

import "testing"

func TestShardsNeverChange(t *testing.T) {
	if got := RoomKey("K7QX2M") + " " + QueueKey(DeckQueue("animals")); got != "fs:{27}:room:K7QX2M fs:{29}:queue:deck:animals" {
		t.Errorf("got %s", got)
	}
}
