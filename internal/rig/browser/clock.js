// Gives a test a hand on a page's time. Left alone, the clock runs as it always does.
{
  const real = { now: performance.now.bind(performance), setTimeout, setInterval, clearTimeout };
  const [timeouts, intervals] = [new Map(), new Map()];
  let [ahead, stoppedAt] = [0, null];

  performance.now = () => (stoppedAt ?? real.now()) + ahead;

  window.setTimeout = (work, ms = 0, ...args) => {
    const run = () => {
      clearTimeout(id);
      work(...args);
    };
    const id = real.setTimeout.call(window, run, ms);
    timeouts.set(id, { run, ms });
    return id;
  };

  window.setInterval = (work, ms) => {
    const interval = { ms, ran: real.now() };
    interval.run = () => {
      interval.ran = real.now();
      work();
    };
    const id = real.setInterval.call(window, interval.run, Math.max(ms, testClock.leastInterval));
    intervals.set(id, interval);
    return id;
  };

  window.clearTimeout = window.clearInterval = (id) => {
    timeouts.delete(id);
    intervals.delete(id);
    real.clearTimeout.call(window, id);
  };

  /** Runs the timers that suit. What one throws goes to the console, as it would have by itself. */
  const runEach = (timers, suits) => {
    for (const [id, timer] of [...timers]) {
      try {
        if (timers.has(id) && suits(timer)) timer.run();
      } catch (error) {
        reportError(error);
      }
    }
  };

  window.testClock = {
    leastInterval: 0,
    stop() {
      stoppedAt ??= real.now();
    },
    start() {
      ahead -= real.now() - (stoppedAt ?? real.now());
      stoppedAt = null;
    },
    skip(ms) {
      ahead += ms;
      runEach(intervals, () => true);
    },
    fire: (longest) => runEach(timeouts, ({ ms }) => ms <= longest),
    /** While a test waits for a page, whatever that does now and then it does three times a second, or more often. */
    hurry: () => runEach(intervals, ({ ms, ran }) => real.now() - ran >= Math.min(ms, 300)),
  };
}
