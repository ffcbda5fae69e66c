package redis

import (
	"sync"
	"testing"

	"flipside/internal/rig"
)

func TestACallGetsPastAPoolOfConnectionsThatHaveJustDied(t *testing.T) {
	server := rig.StartRedis(t)
	c := rig.Must(Open(t.Context(), Config{URL: server.URL}))
	defer c.Close()
	for range 20 {
		var filling sync.WaitGroup
		for range poolSize {
			filling.Go(func() { c.Do(t.Context(), "BLPOP", "nothing", 0.001) })
		}
		filling.Wait()
		server.Do("CLIENT", "KILL", "TYPE", "normal")
		rig.Check(t, c.Do(t.Context(), "PING").Err)
	}
}
