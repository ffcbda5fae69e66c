package redis

import (
	"context"
	"strconv"
	"strings"
	"sync"
)

// Fullness returns the share of maxmemory in use on the fullest master. It is 0 where there is no maxmemory.
func (c *Conn) Fullness(ctx context.Context) (float64, error) {
	if c.embedded != nil {
		return c.embedded.Fullness(), nil
	}
	fullest := 0.0
	err := c.eachMemory(ctx, func(field func(string) string) {
		number := func(name string) float64 {
			n, _ := strconv.ParseFloat(field(name), 64)
			return n
		}
		if limit := number("maxmemory"); limit > 0 {
			fullest = max(fullest, (number("used_memory")-number("mem_not_counted_for_evict"))/limit)
		}
	})
	return fullest, err
}

// eachMemory gives read the fields of each master's INFO memory, one master at a time.
func (c *Conn) eachMemory(ctx context.Context, read func(field func(name string) string)) error {
	var mu sync.Mutex
	return c.driver.eachMaster(ctx, func(do func(...any) *Reply) error {
		info := do("INFO", "memory")
		mu.Lock()
		defer mu.Unlock()
		read(func(name string) string {
			_, rest, _ := strings.Cut(info.Text(), "\n"+name+":")
			value, _, _ := strings.Cut(rest, "\r")
			return value
		})
		return info.Err
	})
}
