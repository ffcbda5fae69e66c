// The editor's rows, and the deck that they make. It touches neither the page nor the network.
import { t } from "../words.js";
import { noteOf } from "./notes.js";

/** As in docs/limits.md. */
export const limits = { face: 120, pairs: 10000, picturePairs: 100 };

/** @typedef {{text: string, picture?: string, wordless?: boolean}} Side One that is empty is the other's twin. */

/**
 * @typedef {object} Row
 * @property {Side[]} sides
 * @property {string} [from] what it was in the list that is being read
 * @property {boolean} [touched] whether it has been changed since
 * @property {Reason} [leftOut] the reader's reason, which stands until then
 */

/** @returns {Row} */
export const emptyRow = () => ({ sides: [{ text: "" }, { text: "" }] });

/** As the server will have it. @param {string} text */
const tidy = (text) =>
  text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();

/** The name of a deck that is made from another. That one's is cut, so that the whole fits. @param {string} key @param {string} name */
export function derived(key, name) {
  const spare = 60 - [...tidy(t(key, { name: "-" }))].length;
  return tidy(t(key, { name: [...name].slice(0, spare + 1).join("") }));
}

/** What names a picture that has no words. Its digits are the same in every language, to be read back. @param {unknown} n */
const unnamed = (n) => t("editor.unnamed", { n: String(n) });

/** @param {Side} side */
export const isEmpty = ({ text, picture }) => !picture && !tidy(text);

/** @param {string} face */
const tooLong = (face) =>
  face.length > limits.face && "Segmenter" in Intl && [...new Intl.Segmenter().segment(face)].length > limits.face;

/** @param {Pick<Deck, "pairs" | "images" | "wordless">} deck @returns {Row[]} */
export function rowsOf({ pairs, images = {}, wordless = [] }) {
  const pictures = new Map(Object.entries(images));
  /** @param {string} face @returns {Side} */
  function side(face) {
    const picture = pictures.get(face);
    if (!wordless.includes(face)) return { text: face, picture };
    return face === unnamed(face.match(/\d+/)) ? { text: "", picture } : { text: face, picture, wordless: true };
  }
  return pairs.map(([one, other]) => ({ sides: [side(one), one === other ? { text: "" } : side(other)] }));
}

/**
 * Puts a new reading of a list in the place of the last. What has been changed or removed by hand stays so.
 * @param {Row[]} rows @param {string[]} removed the from of each @param {Pick<ReadList, "pairs" | "leftOut">} list
 */
export function merge(rows, removed, { pairs, leftOut = [] }) {
  const read = rowsOf({ pairs }).map((row, i) => ({ ...row, from: JSON.stringify(pairs[i]) }));
  const lines = /** @type {Row[]} */ (read);
  for (const { before, faces, why, reason } of [...leftOut].reverse()) {
    lines.splice(before, 0, {
      sides: faces.map((text) => ({ text })),
      from: JSON.stringify([faces, why]),
      leftOut: reason,
    });
  }
  const touched = new Map(rows.filter((row) => row.from && row.touched).map((row) => [row.from, row]));
  const fresh = lines
    .filter(({ from = "" }) => !removed.includes(from))
    .map((line) => {
      const own = touched.get(line.from);
      touched.delete(line.from);
      return own ?? line;
    });
  const first = rows.findIndex(({ from }) => from);
  const placed = new Set(fresh);
  const stays = (/** @type {Row} */ row) => (!row.from || row.touched) && !placed.has(row) && !row.sides.every(isEmpty);
  const [above, below] = first < 0 ? [rows, []] : [rows.slice(0, first), rows.slice(first)];
  return [...above.filter(stays), ...fresh, ...below.filter(stays)];
}

/**
 * A face is known by its text. So a picture is given one if it has none, or if another face has taken it.
 * @param {Row[]} rows
 */
function namer(rows) {
  const sides = rows.flatMap((row) => row.sides);
  const plain = new Set(sides.filter(({ picture }) => !picture).map(({ text }) => tidy(text)));
  /** @type {Map<string, string>} */
  const images = new Map();
  /** @type {Set<string>} */
  const wordless = new Set();
  /** @param {Side} side */
  function name({ text, picture, wordless: alone }) {
    const typed = tidy(text);
    if (!picture) return typed;
    const attempt = (/** @type {number} */ n) => {
      const base = plain.has(typed) ? tidy(t("editor.pictureOf", { face: typed })) : typed;
      return typed ? (n > 1 ? `${base} ${n}` : base) : unnamed(n);
    };
    let n = 1;
    while (plain.has(attempt(n)) || (images.get(attempt(n)) ?? picture) !== picture) n++;
    images.set(attempt(n), picture);
    if (alone || !typed || plain.has(typed)) wordless.add(attempt(n));
    return attempt(n);
  }
  return { name, images, wordless };
}

/** @typedef {{pair?: [string, string], note?: string, blocks?: boolean}} Outcome Of a row. With blocks, it must be mended. */

/** @param {Row[]} rows @param {Set<string>} [lost] pictures that the server no longer has */
export function compose(rows, lost = new Set()) {
  const { name, images, wordless } = namer(rows.filter((row) => !row.leftOut));
  const seen = new Set();
  /** @param {Row} row @returns {Outcome} */
  function outcome({ sides, leftOut }) {
    const [one, other = one] = leftOut ? [] : sides.filter((side) => !isEmpty(side)).map(name);
    if (leftOut) return { note: noteOf(leftOut, t("editor.marked", { count: 1 })) };
    if (!one) return {};
    if (sides.some(({ picture = "" }) => lost.has(picture))) return { note: t("editor.lost"), blocks: true };
    if (tooLong(one) || tooLong(other)) return { note: t("editor.tooLong", { most: limits.face }), blocks: true };
    const key = JSON.stringify([one, other].sort());
    if (seen.has(key)) return { note: t("notes.repeat") };
    seen.add(key);
    return { pair: [one, other] };
  }
  const outcomes = new Map(rows.map((row) => [row, outcome(row)]));
  const pairs = [...outcomes.values()].flatMap(({ pair }) => (pair ? [pair] : []));
  const used = new Set(pairs.flat());
  return {
    outcomes,
    deck: {
      pairs,
      images: Object.fromEntries([...images].filter(([face]) => used.has(face))),
      wordless: [...wordless].filter((face) => used.has(face)),
    },
  };
}
