// How slow the link to the server is. Every wait for an answer is stretched by it, so that a slow link isn't taken for
// a dead one, and a fast link needn't wait as long as a slow one would.

const slowest = 5000;

const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let latest = load ? load.responseStart - load.requestStart : 0;

/** @returns {number} ms */
export const roundTrip = () => Math.min(Math.max(latest, 0), slowest);

/** @param {number} ms that an answer has just taken */
export function measured(ms) {
  latest = ms;
}
