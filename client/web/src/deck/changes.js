// What can be done to the editor's rows. Each returns new ones, and touches neither the page nor the network.
import { emptyRow, isBlank, isEmpty, keyOf, newRow, rowsOf } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./rows.js").Side} Side */

/** @param {Row} row @param {number} side @param {Partial<Side>} change @returns {Row} */
const changed = ({ id, sides }, side, change) => ({
  id,
  sides: sides.map((own, i) => (i === side ? { ...own, ...change } : own)),
});

/** A row that the reader left out is used from then on. @param {Row[]} rows @param {string} id @param {number} side @param {Partial<Side>} change */
export const edit = (rows, id, side, change) => rows.map((row) => (row.id === id ? changed(row, side, change) : row));

/** @param {Row[]} rows @param {string} id */
export const remove = (rows, id) => rows.filter((row) => row.id !== id);

/** On every card that has it. @param {Row[]} rows @param {string} from @param {string} picture */
export const swapPicture = (rows, from, picture) =>
  rows.map((row) =>
    row.sides.reduce((own, side, i) => (side.picture === from ? changed(own, i, { picture }) : own), row),
  );

/** The cells of a column that was copied. A spreadsheet quotes one that has several lines. @param {string} text */
export const cellsOf = (text) =>
  [...`${text.trimEnd()}\n`.matchAll(/(?:"((?:[^"]|"")*\n(?:[^"]|"")*)"|([^\r\n]*))(?:\r\n|\r|\n)/g)].map(
    ([, quoted, plain]) => plain ?? quoted.replace(/""/g, '"').replace(/\s+/g, " "),
  );

/**
 * Writes a column down one side, an empty line too. Begun on an empty card, it writes over none: the rest gets new rows.
 * @param {Row[]} rows @param {string} id @param {number} side @param {string[]} cells
 */
export function pasteDown(rows, id, side, cells) {
  const at = rows.findIndex((row) => row.id === id);
  const below = rows.slice(at, at + cells.length);
  const inUse = (/** @type {Row} */ { sides, leftOut }) =>
    sides[side].text && !(leftOut && sides[0].text === sides[1].text);
  const taken = inUse(below[0]) ? -1 : below.findIndex(inUse);
  const written = taken < 0 ? below : below.slice(0, taken);
  const column = cells.map((text, i) => {
    const row = written[i] ?? emptyRow();
    const leftOut = /heading|title/.test(row.leftOut?.code ?? "") ? row.leftOut : undefined;
    return { ...changed(row, side, { text }), leftOut };
  });
  return [...rows.slice(0, at), ...column, ...rows.slice(at + written.length)];
}

/**
 * A list's rows, with those that were left out in their places. One column keeps its empty lines, for the column that is
 * pasted beside it.
 * @param {Pick<ReadList, "pairs" | "leftOut">} list @param {string} [text] that it was read from
 */
export function rowsOfList({ pairs, leftOut = [] }, text = "") {
  const rows = rowsOf({ pairs });
  for (const { before, faces, reason } of [...leftOut].reverse()) {
    rows.splice(before, 0, { ...newRow(faces.map((text) => ({ text }))), leftOut: reason });
  }
  if (pairs.some(([one, other]) => one !== other)) return rows;
  const cells = cellsOf(text);
  if (cells.filter((cell) => cell.trim()).length !== rows.length) return rows;
  const next = rows.values();
  return cells.map((cell) => (cell.trim() ? /** @type {Row} */ (next.next().value) : emptyRow()));
}

/**
 * Adds rows below the others, but for those that are there already. A column that has anything new stays whole, for the
 * one that is pasted beside it.
 * @param {Row[]} rows @param {Row[]} added @param {Row[]} [instead] another reading of them, which goes
 * @returns {{rows: Row[], taken: Row[]}}
 */
export function add(rows, added, instead = []) {
  const going = new Set(instead);
  const staying = rows.filter((row) => !going.has(row));
  const there = new Set(staying.map(keyOf));
  const fresh = added.filter((row) => isBlank(row) || !there.has(keyOf(row)));
  const isColumn = added.every((row) => row.leftOut || isEmpty(row.sides[1]));
  const taken = fresh.every(isBlank) ? [] : isColumn ? added : fresh;
  let at = rows.indexOf(instead[0]);
  if (at < 0) for (at = staying.length; at > 0 && isBlank(staying[at - 1]); ) at--;
  return { rows: [...staying.slice(0, at), ...taken, ...staying.slice(at)], taken };
}

/**
 * Which of a list's readings the table has, with none of its rows changed or removed.
 * @template {{taken: Row[]}} Reading
 * @param {Row[]} rows @param {Reading[]} readings
 */
export function standing(rows, readings) {
  const all = new Set(rows);
  return readings.find(({ taken }) => taken.every((row) => all.has(row)));
}

/**
 * Adds a list, or puts another reading of it in the place of the last. That is null once its rows have been worked on.
 * @param {Row[]} rows @param {{taken: Row[]}[]} readings of it so far @param {Row[]} read
 */
export function addReading(rows, readings, read) {
  const last = standing(rows, readings);
  return last || readings.length === 0 ? add(rows, read, last?.taken) : null;
}

/** The rows from one down that can take a picture on that side. @param {Row[]} rows @param {string} id @param {number} side */
export const freeFrom = (rows, id, side) =>
  rows
    .slice(rows.findIndex((row) => row.id === id))
    .filter((row, i) => i === 0 || (!row.sides[side].picture && !isBlank(row)));

/**
 * Makes the changes that have been made here to a deck that was saved elsewhere meanwhile.
 * @param {import("./history.js").Work} base what both began from @param {import("./history.js").Work} theirs
 * @param {import("./history.js").Work} mine @returns {import("./history.js").Work}
 */
export function merge(base, theirs, mine) {
  const [inBase, inTheirs, inMine] = [base, theirs, mine].map(({ rows }) => new Set(rows.map(keyOf)));
  const kept = theirs.rows.filter((row) => inMine.has(keyOf(row)) || !inBase.has(keyOf(row)));
  const own = mine.rows.filter((row) => !isBlank(row) && !inBase.has(keyOf(row)));
  return {
    base: theirs.base,
    name: (mine.name === base.name ? theirs : mine).name,
    languages: mine.languages.map((tag, side) => (tag === base.languages[side] ? theirs.languages[side] : tag)),
    rows: [...kept, ...own.filter((row) => !inTheirs.has(keyOf(row)))],
  };
}
