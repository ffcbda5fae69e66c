// A deck's own pictures. All are fetched beforehand, in the deck's order, and shown from memory. So no request tells
// which cards were dealt or where they lie, and a picture is there as its card turns.
import { href } from "../api.js";
import { tellProgress } from "../frame.js";
import { t } from "../words.js";

/** As many as a browser has connections. */
const atOnce = 6;
/** If none has come for so many ms, the game begins, and cards show their words until their pictures do come. */
const stalledAfter = 10000;

/** Each has been decoded, and is held so that it stays so. @type {Map<string, HTMLImageElement>} */
const loaded = new Map();

/** @param {string} id @returns {string | undefined} the address of a picture that is in memory */
export const imageAt = (id) => loaded.get(id)?.src;

/** @param {string} id */
export const pictureAddress = (id) => href(`api/v1/pictures/${id}`);

/** @param {string} id */
async function load(id) {
  for (let wait = 500; wait < 60000 && !loaded.has(id); wait *= 2) {
    const response = await fetch(pictureAddress(id)).catch(() => null);
    if (response?.status === 404) return;
    const file = response?.ok && (await response.blob().catch(() => null));
    if (!file) {
      await new Promise((waited) => setTimeout(waited, wait));
      continue;
    }
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    loaded.set(id, image);
    image.decode().catch(() => {}); // it is then decoded as it is shown
  }
}

/** @param {string[]} ids @returns {Promise<unknown>} */
export function loadImages(ids) {
  const wanted = [...new Set(ids)].filter((id) => !loaded.has(id));
  const queue = wanted.values();
  let done = 0;
  return new Promise((ready) => {
    let stalled = setTimeout(ready, stalledAfter);
    async function work() {
      for (const id of queue) {
        await load(id);
        tellProgress(t("room.pictures", { n: ++done, all: wanted.length }));
        clearTimeout(stalled);
        stalled = setTimeout(ready, stalledAfter);
      }
    }
    Promise.all(Array.from({ length: atOnce }, work)).then(ready);
  });
}
