package simulation

import "time"

// settled is how long after the last fault all must be well again: enough for a lease, a look and a client's reconnection.
const settled = 20 * time.Second

func (w *world) startNode(d dice) {
	w.start().back.Delay(d.between(0, 2*time.Millisecond))
}

// makeTrouble has one thing after another go wrong, and sometimes two at once, until the run ends. It leaves all well.
func (w *world) makeTrouble(d dice) {
	for w.sleep(d.between(time.Second, 3*time.Minute)) {
		select { // faults find most when they meet what is seldom done
		case <-w.ctx.Done():
			return
		case <-w.delicate:
			time.Sleep(d.between(0, 90*time.Millisecond))
		case <-time.After(d.between(0, 30*time.Second)):
		}
		w.locked(func() { w.troubles++ })
		if d.oneIn(15) {
			w.note("fault", "a node is stopped")
			pick(d, w.running()...).stop()
		}
		mends := []func(){w.fault(d)}
		if d.oneIn(4) {
			time.Sleep(d.between(0, 3*time.Second))
			mends = append(mends, w.fault(d))
		}
		time.Sleep(d.between(0, pick(d, time.Second, 5*time.Second, 25*time.Second)))
		for _, mend := range mends {
			mend()
		}
		for len(w.running()) < 3 {
			w.startNode(d)
		}
		w.note("fault", "all is well")
		w.locked(func() { w.troubles, w.calmSince = w.troubles-1, time.Now() })
	}
}

// fault makes one, and returns how it is mended.
func (w *world) fault(d dice) (mend func()) {
	mend = func() {}
	nodes := w.running()
	if len(nodes) == 0 {
		return mend
	}
	i := d.IntN(len(nodes))
	n := nodes[i]
	name := func(format string, args ...any) {
		w.note("fault", format, args...)
		w.locked(func() { w.counts["faults"]++ })
	}
	d.choose(
		choice{2, func() {
			delay := d.between(20*time.Millisecond, 900*time.Millisecond)
			name("node %d is %v from the store", i, delay)
			n.back.Delay(delay)
			mend = func() { n.back.Delay(time.Millisecond) }
		}},
		choice{2, func() {
			name("node %d's connections are cut", i)
			pick(d, &n.back, &n.front).Cut()
		}},
		choice{1, func() {
			name("node %d's connections to the store go dead", i)
			n.back.Deaden()
		}},
		choice{2, func() {
			name("node %d can't reach the store", i)
			n.back.Stall()
			mend = n.back.Resume
		}},
		choice{2, func() {
			name("node %d is frozen", i)
			n.back.Stall()
			n.front.Stall()
			mend = func() {
				n.back.Resume()
				n.front.Resume()
			}
		}},
		choice{3, func() {
			name("node %d is killed", i)
			n.kill()
		}},
		choice{2, func() {
			name("the store is frozen")
			for _, n := range nodes {
				n.back.Stall()
			}
			mend = func() {
				for _, n := range nodes {
					n.back.Resume()
				}
			}
		}},
		choice{1, func() {
			name("every node is killed")
			for _, n := range nodes {
				n.kill()
			}
		}},
		choice{2, func() {
			percent := pick[int64](d, 90, 110)
			name("the store is %d%% full", percent)
			w.redis.percent.Store(percent)
			mend = func() { w.redis.percent.Store(0) }
		}},
	)
	return mend
}

// tempt has the next fault come now, if it is nearly due.
func (w *world) tempt() {
	select {
	case w.delicate <- struct{}{}:
	default:
	}
}

// calm reports whether nothing has gone wrong lately.
func (w *world) calm() (calm bool) {
	w.locked(func() { calm = w.troubles == 0 && time.Since(w.calmSince) >= settled })
	return calm
}
