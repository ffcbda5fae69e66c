package store

import "testing"

// The other tests are outside the package, so that they can use storetest.
var RoomKey, SetupKey = roomKey, setupKey

func TestShardsNeverChange(t *testing.T) {
	if got := roomKey("K7QX2M") + " " + queueKey(DeckQueue("animals")); got != "fs:{27}:room:K7QX2M fs:{29}:queue:deck:animals" {
		t.Errorf("got %s", got)
	}
}
