// Takes photos into a draft: each is shrunk, sent, and put on its card.
import { explain, Refusal } from "../api.js";
import { pictureAddress } from "../cards/images.js";
import { asMe } from "../identity.js";
import { sentences, t } from "../words.js";
import { add, edit, freeFrom } from "./changes.js";
import { wordsOfFile } from "./file-names.js";
import { limits, newRow, pairsIn } from "./rows.js";
import { shrink } from "./shrink.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{id: string, side: number}} Place One card of a row. */

/** @param {File} file */
export const isPicture = ({ type, name }) => type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(name);

/** @param {Blob} body @returns {Promise<string>} */
const send = async (body) => (await asMe("pictures", { body })).id;

/** @param {string} id */
async function fetchPicture(id) {
  const response = await fetch(pictureAddress(id)).catch(() => null);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (response?.status === 404) throw new Refusal("picture_not_found", t("editor.lost"));
  if (!bytes) throw Refusal.from({ code: "unavailable" });
  return new Uint8Array(bytes);
}

/** The server makes the same bytes of the same photo, so a hash of them tells it. @type {Map<string, string>} */
const prints = new Map();

/** One that can't be fetched is like no other. @param {string} id */
async function printOf(id) {
  const bytes = prints.has(id) ? null : await fetchPicture(id).catch(() => null);
  if (bytes) prints.set(id, `${bytes.length} ${bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 0)}`);
  return prints.get(id) ?? id;
}

/** The picture that each was turned from, and by how many quarters. @type {Map<string, [string, number]>} */
const turned = new Map();

/**
 * Turns a picture a quarter to the right. The server does that for a JPEG whose EXIF says so. Each turn begins from the first,
 * so that none loses more detail.
 * @param {string} id @returns {Promise<string>}
 */
export async function turn(id) {
  const [first, quarters] = turned.get(id) ?? [id, 0];
  if (quarters === 3) return first;
  const jpeg = await fetchPicture(first);
  const orientation = String.fromCharCode([6, 3, 8][quarters]);
  const exif = `\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0${orientation}\0\0\0\0\0\0`;
  const next = await send(
    new Blob([jpeg.slice(0, 2), Uint8Array.from(exif, (byte) => byte.charCodeAt(0)), jpeg.slice(2)]),
  );
  turned.set(next, [first, quarters + 1]);
  return next;
}

/** @param {Draft} draft @param {File} file @param {Place | undefined} place without one, it makes a new pair of twins */
async function rowsWith(draft, file, place) {
  if (pairsIn(draft.work.rows) + (place ? 0 : 1) > limits.picturePairs)
    throw new Refusal("too_many", t("problems.too_many_pictures", { most: limits.picturePairs }));
  const sent = await send(await shrink(file));
  const known = draft.work.rows.flatMap(({ sides }) => sides.flatMap(({ picture }) => picture ?? []));
  const [print, ...others] = await Promise.all([sent, ...known].map((id) => printOf(turned.get(id)?.[0] ?? id)));
  const same = known.find((id, i) => others[i] === print && !draft.lost.has(id));
  return (/** @type {import("./rows.js").Row[]} */ rows) => {
    if (place && rows.some(({ id }) => id === place.id))
      return edit(rows, place.id, place.side, { picture: same ?? sent });
    if (same) throw new Refusal("bad_picture", t("editor.samePhoto"));
    return add(rows, [newRow([{ text: wordsOfFile(file.name), picture: sent }, { text: "" }])]).rows;
  };
}

let batches = 0;

/** They are one step. @param {Draft} draft @param {File[]} files @param {Place} [place] of the first. The others go to the free ones below it. */
export function addPhotos(draft, files, place) {
  const { photos } = draft;
  const places = place ? freeFrom(draft.work.rows, place.id, place.side).map(({ id }) => ({ ...place, id })) : [];
  const kind = `photos ${batches++}`;
  if (photos.all === 0) draft.failures = [];
  photos.all += files.length;
  const warn = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  for (const [i, file] of files.entries()) {
    photos.queue = photos.queue.then(async () => {
      await rowsWith(draft, file, places[i])
        .then((change) => draft.step({ rows: change(draft.work.rows) }, { kind }))
        .catch((error) => draft.fail(sentences(t("editor.failed", { file: file.name }), explain(error))));
      if (++photos.done === photos.all) photos.done = photos.all = 0;
      if (i === files.length - 1) removeEventListener("beforeunload", warn);
      draft.changed();
    });
  }
  draft.changed();
}
