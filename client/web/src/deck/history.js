// The editor's work, and the steps that led to it. Nothing here is changed in place, and it touches neither the page nor the
// network.
import { emptyRow, isBlank } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{name: string, languages: string[], rows: Row[], base?: string}} Work Its base is the deck that it would replace. */
/** @typedef {Work & {at: number, count: number}} Patch Its rows take the place of so many from there on. */
/** @typedef {{work: Work, past: Patch[], future: Patch[]}} History */

/** As in docs/limits.md. The rows are those that the steps have taken out. */
const [maxSteps, maxRows] = [200, 20000];

/** There is always an empty row to type in. @param {Row[]} rows */
const padded = (rows) => (rows.length > 0 && isBlank(rows[rows.length - 1]) ? rows : [...rows, emptyRow()]);

/** @param {Work} work @returns {History} */
export const begin = (work) => ({ work: { ...work, rows: padded(work.rows) }, past: [], future: [] });

/** @param {Work} work @param {Patch} patch @returns {Work} */
const patched = ({ rows }, { at, count, ...patch }) => ({
  ...patch,
  rows: [...rows.slice(0, at), ...patch.rows, ...rows.slice(at + count)],
});

/** @param {Work} from @param {Work} to @returns {Patch} */
function difference({ rows }, to) {
  let [at, end, toEnd] = [0, rows.length, to.rows.length];
  while (at < end && rows[at] === to.rows[at]) at++;
  while (Math.min(end, toEnd) > at && rows[end - 1] === to.rows[toEnd - 1]) [end, toEnd] = [end - 1, toEnd - 1];
  return { ...to, at, count: end - at, rows: to.rows.slice(at, toEnd) };
}

/** @param {History} history @param {Partial<Work>} change @param {boolean} [joins] the last step, as a word's letters do */
export function step(history, change, joins) {
  const work = { ...history.work, ...change };
  work.rows = padded(work.rows);
  const before = joins ? undo(history) : history;
  const past = [...before.past, difference(work, before.work)].slice(-maxSteps);
  while (past.length > 1 && past.reduce((held, { rows }) => held + rows.length, 0) > maxRows) past.shift();
  return { work, past, future: [] };
}

/** @param {History} history @returns {History} */
export function undo({ work, past, future }) {
  if (past.length === 0) return { work, past, future };
  const before = patched(work, past[past.length - 1]);
  return { work: before, past: past.slice(0, -1), future: [...future, difference(before, work)] };
}

/** @param {History} history */
const reversed = ({ work, past, future }) => ({ work, past: future, future: past });

/** @param {History} history @returns {History} */
export const redo = (history) => reversed(undo(reversed(history)));

/** All of it now replaces another deck, as that turns out to be an earlier save of it. @param {History} history @param {string} base */
export const rebased = ({ work, past, future }, base) => ({
  work: { ...work, base },
  past: past.map((patch) => ({ ...patch, base })),
  future: future.map((patch) => ({ ...patch, base })),
});
