package rig_test

import (
	"strconv"
	"testing"

	"flipside/internal/rig"
)

func TestAFreePortIsAboveThoseThatBrowsersRefuseAndBelowTheSystemsOwn(t *testing.T) {
	for range 5000 {
		if port := rig.Must(strconv.Atoi(rig.FreePort())); port <= 10_080 || port >= 32_768 {
			t.Fatalf("got port %d", port)
		}
	}
}
