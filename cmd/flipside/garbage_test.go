package main

import "testing"

func TestOnlyANodeThatHoldsMuchCollectsSooner(t *testing.T) {
	for inUse, want := range map[uint64]int{0: 100, 16 << 20: 100, 20 << 20: 80, 32 << 20: 60, 4 << 30: 60} {
		if got := gcPercent(inUse); got != want {
			t.Errorf("with %d bytes in use: got %d%%, want %d%%", inUse, got, want)
		}
	}
}
