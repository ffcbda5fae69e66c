// The front of a card: its picture, and its words in the largest type that fits.
import { drawing, paths } from "../design/drawing.js";
import { fill, h } from "../dom.js";
import { drawings } from "./drawings.js";
import { byLetter, bySyllable, longestWord } from "./hyphens.js";

/** @typedef {import("./decks.js").Faces} Faces */

// Sizes of type, in px. Below easy a face needs showing large, and it is hyphenated before it goes below least.
const [easy, least, tiny] = [12, 9, 4];

/** One emoji, however many code points it is joined from, or a flag. */
export const loneEmoji =
  /^(\p{RI}{2}|(\p{EPres}|\p{Emoji}\ufe0f)(\u200d\p{Emoji}|\p{EMod}|\ufe0f|\u20e3|[\u{e0020}-\u{e007f}])*)$/u;

/** @param {string} emoji */
export const picture = (emoji) =>
  h("span", { class: "picture" }, drawings[emoji] ? drawing("", 24, 24, paths(drawings[emoji])) : emoji);

/** @param {Faces} faces @param {string} face */
export const captionOf = (faces, face) => faces.captions.get(face) ?? face;

/** Shows a face on an element of the class "front". @param {HTMLElement} front @param {Faces} faces @param {string} face */
export function showFace(front, faces, face) {
  const emoji = faces.pictures.get(face);
  front.dataset.side = String(faces.sides.get(face)?.side ?? "");
  const src = faces.addressOf(faces.images.get(face) ?? "");
  const text = h(
    "span",
    { class: "text", dir: "auto", translate: "no", lang: faces.languages.get(face) },
    captionOf(faces, face),
  );
  front.classList.toggle("captioned", Boolean(src) || (Boolean(emoji) && !faces.builtIn));
  if (src) {
    const alone = faces.wordless.has(face);
    fill(front, h("img", { class: "photo", src, alt: alone ? face : "", decoding: "sync" }), !alone && text);
  } else if (loneEmoji.test(face)) fill(front, h("span", { class: "picture lone" }, face));
  else fill(front, emoji && picture(emoji), text);
  return front;
}

/** @param {HTMLElement} front */
export function clearFace(front) {
  delete front.dataset.side;
  delete front.dataset.seat;
  fill(front);
}

const textOf = (/** @type {Element} */ front) => /** @type {HTMLElement | null} */ (front.querySelector(".text"));

const tooWide = (/** @type {HTMLElement} */ text) => text.scrollWidth > text.clientWidth;

/** @param {HTMLElement} text */
function fits(text) {
  const height = text.parentElement?.clientHeight ?? 0;
  return !tooWide(text) && text.offsetHeight <= height * (text.previousSibling ? 0.34 : 0.8);
}

/** @param {number} from @param {number} to @param {(size: number) => boolean} enough @returns {number} the largest size that is, or 0 */
export function shrink(from, to, enough) {
  for (let size = from; ; size = Math.max(size * 0.93, to)) {
    if (enough(size)) return size;
    if (size <= to) return 0;
  }
}

/**
 * Sets a face in this size if it can be, else somewhat smaller, and only then with hyphens.
 * @param {HTMLElement} front @param {number} wanted @returns {number} the size that it got
 */
export function fitFace(front, wanted) {
  const text = textOf(front);
  if (!text?.clientWidth) return 0;
  const face = text.textContent ?? "";
  const caption = Math.max(0.15 * Math.min(front.clientWidth, front.clientHeight), least + 1);
  const size = front.classList.contains("captioned") ? Math.min(wanted, caption) : wanted;
  const set = (/** @type {string} */ wording, /** @type {number} */ smallest) => {
    // Its soft hyphens are left to the style sheet, so that the text is still the word on the card's label.
    const parts = wording.split("\u00ad").map((part, i) => [i > 0 && h("span", { class: "soft" }), part]);
    fill(text, parts);
    return shrink(size, Math.min(size, smallest), (size) => {
      text.style.fontSize = `${size}px`;
      return fits(text);
    });
  };
  const whole = set(face, Math.max(0.6 * size, least + 1));
  if (whole) return whole;
  const [first, last] = tooWide(text) ? [bySyllable(face), byLetter(face)] : [face, face];
  return set(first, least) || set(last, least) || set(first, tiny) || set(last, tiny);
}

const bulk = (/** @type {string} */ text) => longestWord(text) + text.length / 4;

/**
 * Finds one size of type for a board: the largest at which every face of the deck fits, or if a few long ones would make
 * that hard to read, at which the rest do.
 * @param {HTMLElement} sides of any card, where faces can be tried out @param {Faces} faces
 * @returns {{size: number, readable: boolean}} the size is 0 if pictures are better off with no words
 */
export function typeFor(sides, faces) {
  const ranked = faces.all
    .filter((face) => !loneEmoji.test(face) && !faces.images.has(face) && (faces.builtIn || !faces.pictures.has(face)))
    .sort((a, b) => bulk(captionOf(faces, b)) - bulk(captionOf(faces, a)));
  const sample = ranked.filter((_, i) => i % Math.ceil(ranked.length / 60) === 0);
  const trials = sample.map((face) => showFace(h("span", { class: "front" }), faces, face));
  sides.append(...trials);
  const texts = trials.flatMap((front) => textOf(front) ?? []);
  const fitting = (/** @type {number} */ share) => (/** @type {number} */ size) => {
    for (const text of texts) text.style.fontSize = `${size}px`;
    return texts.filter(fits).length >= share * texts.length;
  };
  const side = Math.min(sides.clientWidth, sides.clientHeight);
  const pictured = faces.builtIn;
  const largest = Math.max(side * (pictured ? 0.16 : 0.3), pictured ? least + 1 : easy);
  const all = shrink(largest, pictured ? least : Math.max(easy, largest / 2), fitting(1));
  const smallest = Math.max(0.12 * side, least + 1); // rather than go below it, long words are hyphenated
  const most = all || shrink(largest, pictured ? least : smallest, fitting(0.8));
  // Terms shouldn't be as small as their definitions have to be.
  const size = most || (pictured ? 0 : shrink(Math.min(largest, 1.6 * smallest), smallest, fitting(0.4)) || smallest);
  const hardest = () => trials.slice(0, 5).every((front) => fitFace(front, size) >= easy);
  const readable = side >= (faces.images.size > 0 ? 60 : 44) && (pictured || hardest());
  for (const front of trials) front.remove();
  return { size, readable };
}
