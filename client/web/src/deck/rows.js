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

/** A side is never changed in place, and a long list has all its words read for each letter typed. @type {WeakMap<Side, string>} */
const tidied = new WeakMap();

/** @param {Side} side */
function wordsOf(side) {
  const words = tidied.get(side) ?? tidy(side.text);
  tidied.set(side, words);
  return words;
}

/** @param {Side} side */
export const isEmpty = (side) => !side.picture && !wordsOf(side);

/** @param {Row} row */
export const isBlank = (row) => row.sides.every(isEmpty);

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
  const sides = rows.flatMap((row) => row.sides);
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
    const key = one < other ? `${one}\n${other}` : `${other}\n${one}`;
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
