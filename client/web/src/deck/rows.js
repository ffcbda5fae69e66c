// The editor's rows, and the deck that they make. It touches neither the page nor the network.
import { t } from "../words.js";
import { noteOf } from "./notes.js";

/** As in docs/limits.md. */
export const limits = { face: 120, pairs: 10000, picturePairs: 100 };

/** @typedef {{text: string, picture?: string, wordless?: boolean}} Side One that is empty is the other's twin. */

/** @typedef {{id: string, sides: Side[], leftOut?: Reason}} Row It is left out for the reader's reason, until it is changed. */

/** @param {Side[]} sides @returns {Row} */
export const newRow = (sides) => ({ id: Math.random().toString(36).slice(2), sides });

export const emptyRow = () => newRow([{ text: "" }, { text: "" }]);

/** As the server will have it. @param {string} text */
export const tidy = (text) =>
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
const wordsOf = ({ text }) => tidy(text);

/** @param {Side} side */
export const isEmpty = (side) => !side.picture && !wordsOf(side);

/** @param {Row} row */
export const isBlank = (row) => row.sides.every(isEmpty);

/** @param {Row[]} rows */
export const pairsIn = (rows) => rows.filter((row) => !row.leftOut && !isBlank(row)).length;

const hasPicture = (/** @type {Row} */ { sides }) => sides.some(({ picture }) => picture);

/** It is the same for rows that make the same pair. @param {Row} row */
export function keyOf({ sides, leftOut }) {
  const cards = sides
    .filter((side) => !isEmpty(side))
    .map((side) => [wordsOf(side), side.picture, side.wordless || ""]);
  return [leftOut?.code, ...new Set(cards.map((card) => card.join("\t")).sort())].join("\n");
}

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
  return pairs.map(([one, other]) => newRow([side(one), one === other ? { text: "" } : side(other)]));
}

/** @param {Pick<Deck, "name" | "pairs"> & Partial<Deck>} deck @returns {import("./history.js").Work} */
export const workOf = (deck) => ({
  base: deck.id,
  name: deck.name,
  languages: deck.languages ?? ["", ""],
  rows: rowsOf(deck),
});

/**
 * A face is known by its text. So a picture is given one if it has none, or if another face has taken it.
 * @param {Row[]} rows
 */
function namer(rows) {
  const sides = rows.some(hasPicture) ? rows.flatMap((row) => (row.leftOut ? [] : row.sides)) : [];
  const plain = new Set(sides.filter(({ picture }) => !picture).map(wordsOf));
  /** @type {Map<string, string>} */
  const images = new Map();
  /** @type {Set<string>} */
  const wordless = new Set();
  /** @param {Side} side */
  function name(side) {
    const [typed, { picture }] = [wordsOf(side), side];
    if (!picture) return typed;
    const alone = side.wordless || !typed || plain.has(typed);
    const alike = alone && [...wordless].find((face) => images.get(face) === picture);
    if (alike) return alike; // cards that look the same must match
    const attempt = (/** @type {number} */ n) => {
      const base = plain.has(typed) ? tidy(t("editor.pictureOf", { face: typed })) : typed;
      return typed ? (n > 1 ? `${base} ${n}` : base) : unnamed(n);
    };
    let n = 1;
    while (plain.has(attempt(n)) || (images.get(attempt(n)) ?? picture) !== picture) n++;
    images.set(attempt(n), picture);
    if (alone) wordless.add(attempt(n));
    return attempt(n);
  }
  return { name, images, wordless };
}

/**
 * Of a row. With blocks, it must be mended. Its key is the same for a repeat of its pair.
 * @typedef {{pair?: [string, string], key?: string, note?: string, blocks?: boolean}} Outcome
 */

/** A row of words has the same outcome until it is changed, and a long list is composed for each letter typed. @type {WeakMap<Row, Outcome>} */
const judged = new WeakMap();

/** @param {Row[]} rows @param {Set<string>} [lost] pictures that the server no longer has */
export function compose(rows, lost = new Set()) {
  const { name, images, wordless } = namer(rows);
  /** @param {Row} row @returns {Outcome} */
  function judge({ sides, leftOut }) {
    if (leftOut) return { note: noteOf(leftOut, t("editor.marked", { count: 1 })) };
    const [one, other = one] = sides.filter((side) => !isEmpty(side)).map(name);
    if (!one) return {};
    if (sides.some(({ picture = "" }) => lost.has(picture))) return { note: t("editor.lost"), blocks: true };
    if (tooLong(one) || tooLong(other)) return { note: t("editor.tooLong", { most: limits.face }), blocks: true };
    return { pair: [one, other], key: one < other ? `${one}\n${other}` : `${other}\n${one}` };
  }
  /** @type {Map<Row, Outcome>} */
  const outcomes = new Map();
  /** @type {Map<string | undefined, [string, string]>} */
  const byKey = new Map();
  for (const row of rows) {
    const known = judged.get(row);
    const own = known ?? judge(row);
    if (!known && !hasPicture(row)) judged.set(row, own);
    outcomes.set(row, byKey.has(own.key) ? { note: t("notes.repeat") } : own);
    if (own.pair && !byKey.has(own.key)) byKey.set(own.key, own.pair);
  }
  const pairs = [...byKey.values()];
  const used = new Set(images.size > 0 ? pairs.flat() : []);
  return {
    outcomes,
    /** The rows that have a note. */
    marked: rows.filter((row) => outcomes.get(row)?.note),
    deck: {
      pairs,
      images: Object.fromEntries([...images].filter(([face]) => used.has(face))),
      wordless: [...wordless].filter((face) => used.has(face)),
    },
  };
}
