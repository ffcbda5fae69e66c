package embedded

import "time"

// The machine's clock may be wrong by any amount, and a store that has been stopped for a year can't tell that from a
// clock that is a year ahead. Either way nobody has had the chance to come back. So only time that passes steadily is
// believed, and after any other, nothing expires until there has been a grace of it.
const (
	day = 24 * time.Hour
	// Grace is how long people have to come back.
	Grace = 30 * day
	// longestStop is believed, which covers a weekend. A longer one counts for a day of a grace that is running.
	longestStop = 4 * day
	// largestStep is the most that the clock may be set by, either way.
	largestStep = time.Hour
)

// A calendar says how much of the clock's time can be believed. It is pure, and is kept in the file. Its times are
// Unix milliseconds.
type calendar struct {
	// Now is the clock's latest reading.
	Now int64 `json:"now"`
	// Left is how many milliseconds the grace has to run. Without one, the rest are zero too.
	Left int64 `json:"left,omitempty"`
	// Believed is the last reading before the grace, and Least the earliest during it.
	Believed int64 `json:"believed,omitempty"`
	Least    int64 `json:"least,omitempty"`
	// Again is set if there was another doubt during the grace, so that another must follow. Settled is then the Least of
	// the one before: what was due all through a grace can go. Otherwise a laptop that often sleeps would keep all for ever.
	Again   bool  `json:"again,omitempty"`
	Settled int64 `json:"settled,omitempty"`
}

// running takes a reading that came so long after the last, by a clock that can't be set. It reports whether that is believed.
func (c *calendar) running(now int64, elapsed time.Duration) bool {
	if elapsed > longestStop { // it has been frozen
		return c.starting(now)
	}
	if step := now - c.Now - elapsed.Milliseconds(); max(step, -step) > largestStep.Milliseconds() {
		c.doubt(now, elapsed)
		return false
	}
	c.pass(now, max(now-c.Now, 0))
	return true
}

// starting is running for the first reading after a stop.
func (c *calendar) starting(now int64) bool {
	switch gap := now - c.Now; {
	case gap > longestStop.Milliseconds():
		c.doubt(now, day)
	case gap < -largestStep.Milliseconds():
		c.doubt(now, 0)
	default:
		c.pass(now, max(gap, 0))
		return true
	}
	return false
}

func (c *calendar) doubt(now int64, elapsed time.Duration) {
	if c.Left == 0 {
		*c = calendar{Now: now, Left: Grace.Milliseconds(), Believed: c.Now, Least: now}
		return
	}
	c.Again = true
	c.pass(now, elapsed.Milliseconds())
}

func (c *calendar) pass(now, elapsed int64) {
	switch least := min(c.Least, now); {
	case c.Left > elapsed:
		c.Now, c.Left, c.Least = now, c.Left-elapsed, least
	case c.Again:
		*c = calendar{Now: now, Left: Grace.Milliseconds(), Believed: least, Least: now, Settled: least}
	default:
		*c = calendar{Now: now}
	}
}

// horizon returns the time by which something must have been due, to be deleted now.
func (c calendar) horizon() int64 {
	if c.Left == 0 {
		return c.Now
	}
	return min(c.Settled, c.Least)
}

// base returns the time from which a life is counted. A clock that has fallen back doesn't shorten what it renews.
func (c calendar) base() int64 { return max(c.Now, c.Believed) }
