// The editor's rows, and the deck that they make. It touches neither the page nor the network.
import { words } from "../later-words.js";

const say = words.editor;

/** As in docs/limits.md. */
export const limits = { face: 120, pairs: 2000, picturePairs: 100 };

/** @typedef {{text: string, picture?: string, wordless?: boolean}} Side One that is empty is the other's twin. */

/**
 * @typedef {object} Row
 * @property {Side[]} sides
 * @property {string} [from] what it was in the list that is being read
 * @property {boolean} [touched] whether it has been changed since
 * @property {string} [leftOut] the reader's reason, which stands until then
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
    return face === say.unnamed(Number(face.match(/\d+/)))
      ? { text: "", picture }
      : { text: face, picture, wordless: true };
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
  for (const { before, faces, why } of [...leftOut].reverse()) {
    lines.splice(before, 0, {
      sides: faces.map((text) => ({ text })),
      from: JSON.stringify([faces, why]),
      leftOut: why,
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
      const base = plain.has(typed) ? say.pictureOf(typed) : typed;
      return typed ? (n > 1 ? `${base} ${n}` : base) : say.unnamed(n);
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
    if (leftOut) return { note: say.leftOut(leftOut) };
    if (!one) return {};
    if (sides.some(({ picture = "" }) => lost.has(picture))) return { note: say.lost, blocks: true };
    if (tooLong(one) || tooLong(other)) return { note: say.tooLong(limits.face), blocks: true };
    const key = JSON.stringify([one, other].sort());
    if (seen.has(key)) return { note: say.repeat };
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
