package main

import "testing"

func TestOnlyANodeThatHoldsMuchCollectsSooner(t *testing.T) {
	for inUse, want := range map[uint64]int{0: 100, 16 << 20: 100, 20 << 20: 80, 32 << 20: 60, 4 << 30: 60} {
		if got := gcPercent(inUse, 0); got != want {
			t.Errorf("with %d bytes in use: got %d%%, want %d%%", inUse, got, want)
		}
	}
}

func TestOnlyABusyNodeLetsMoreGather(t *testing.T) {
	for mb, want := range map[[2]uint64]int{{20, 10}: 80, {20, 30}: 150, {20, 900}: 160, {4, 900}: 400, {400, 900}: 60} {
		if got := gcPercent(mb[0]<<20, mb[1]<<20); got != want {
			t.Errorf("with %d MB in use, and %d allocated a second: got %d%%, want %d%%", mb[0], mb[1], got, want)
		}
	}
}
