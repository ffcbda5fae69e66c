// Takes photos into a draft: each is shrunk here, sent, and put on its card.
import { explain, Refusal } from "../api.js";
import { h } from "../dom.js";
import { asMe } from "../identity.js";
import { sentences, t } from "../words.js";
import { emptyRow, isEmpty, limits } from "./rows.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{row: import("./rows.js").Row, side: number}} Place */

/** The longer side of what the server keeps. */
const cardSide = 640;

/** @param {File} file */
export const isPicture = ({ type, name }) => type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(name);

/** A browser turns an image upright as it opens it. @param {File} file @returns {Promise<Blob>} */
async function shrink(file) {
  if (file.type.includes("svg")) throw new Refusal("bad_picture", t("editor.svg"));
  const src = URL.createObjectURL(file);
  /** @type {HTMLImageElement | null} */
  const image = await new Promise((done) =>
    h("img", { src, onload: (e) => done(e.target), onerror: () => done(null) }),
  );
  URL.revokeObjectURL(src);
  if (!image)
    throw new Refusal(
      "bad_picture",
      /hei[cf]$/i.test(file.type + file.name) ? t("editor.heic") : t("problems.bad_picture"),
    );
  const scale = cardSide / Math.max(image.width, image.height, cardSide);
  const sides = [image.width, image.height];
  /** @type {HTMLImageElement | HTMLCanvasElement} */
  let drawn = image;
  // In one step, most browsers would skip pixels.
  for (const step of [4, 2, 1].filter((times) => times * scale <= 1)) {
    const [width, height] = sides.map((side) => Math.max(Math.round(side * scale * step), 1));
    const canvas = h("canvas", { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(drawn, 0, 0, width, height);
    if (drawn !== image) drawn.width = 0; // a phone is slow to take a canvas's memory back
    drawn = canvas;
  }
  const small = await new Promise((done) => /** @type {HTMLCanvasElement} */ (drawn).toBlob(done, "image/jpeg", 0.9));
  if (!small) throw new Refusal("bad_picture", t("problems.bad_picture"));
  return small;
}

/** A file's name is a card's words if a person chose it, and not a camera. @param {File} file */
function wordsOf({ name }) {
  const stem = name.replace(/\.\w+$/, "").replace(/_/g, " ");
  return /^[\p{L}\p{M} '’-]{1,30}$/u.test(stem) && !/image|photo|picture|render|download/i.test(stem) ? stem : "";
}

/** @param {Draft} draft @param {File} file @param {Place} [place] without one, it makes a new pair of twins */
async function add(draft, file, place) {
  const full = draft.work.rows.filter((row) => !row.leftOut && !row.sides.every(isEmpty)).length;
  if (full + (place ? 0 : 1) > limits.picturePairs)
    throw new Refusal("too_many", t("problems.too_many_pictures", { most: limits.picturePairs }));
  const { id } = await asMe("pictures", { body: await shrink(file) });
  const { rows } = draft.work;
  if (place && rows.includes(place.row)) {
    Object.assign(place.row, { touched: true, leftOut: undefined });
    place.row.sides[place.side].picture = id;
    return;
  }
  const row = emptyRow();
  row.sides[0] = { text: wordsOf(file), picture: id };
  let end = rows.length;
  while (end > 0 && rows[end - 1].sides.every(isEmpty)) end--;
  rows.splice(end, 0, row);
}

/** @param {Draft} draft @param {File[]} files @param {Place} [place] of the first. The others go to the free ones below it. */
export function addPhotos(draft, files, place) {
  const { photos, work } = draft;
  const below = place ? work.rows.slice(work.rows.indexOf(place.row)) : [];
  const side = place?.side ?? 0;
  const rows = below.filter((row, i) => i === 0 || (!row.sides[side].picture && !row.sides.every(isEmpty)));
  if (photos.all === 0) photos.failures = [];
  photos.all += files.length;
  const warn = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  for (const [i, file] of files.entries()) {
    photos.queue = photos.queue.then(async () => {
      await add(draft, file, rows[i] && { row: rows[i], side }).catch((error) => {
        photos.failures.push(sentences(t("editor.failed", { file: file.name }), explain(error)));
      });
      if (++photos.done === photos.all) photos.done = photos.all = 0;
      if (i === files.length - 1) removeEventListener("beforeunload", warn);
      draft.keep(true);
    });
  }
  draft.changed();
}
