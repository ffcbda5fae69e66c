// Fetches a class's pictures before a pupil has a seat, which would lapse while they came.
import { facesOf } from "../cards/decks.js";
import { imageAt } from "../cards/images.js";
import { t } from "../words.js";
import { latestDeck } from "./fields.js";

/** @type {{key: string, ids: string[], ready: Promise<unknown>} | undefined} */
let fetching;

/** A deck that has none is here within so many ms, and the lobby isn't shown for it. */
const moment = 1000;

/** @param {Class} lesson @returns {Promise<string>} how far they have got, or nothing once a game can begin */
export async function picturesNews({ deck, lesson }) {
  const key = `${deck} ${lesson}`;
  if (fetching?.key !== key) {
    /** @type {string[]} */
    const ids = [];
    const load = async (/** @type {Deck | null} */ latest) => {
      ids.push(...new Set(Object.values(latest?.images ?? {})));
      return ids.length > 0 && facesOf(latest?.id ?? deck);
    };
    fetching = { key, ids, ready: latestDeck(deck).then(load, () => {}) }; // then the room fetches them
  }
  const { ids, ready } = fetching;
  const slow = await Promise.race([ready.then(() => false), new Promise((waited) => setTimeout(waited, moment, true))]);
  if (!slow) return "";
  return ids.length > 0 ? t("room.pictures", { n: ids.filter(imageAt).length, all: ids.length }) : t("trouble.slow");
}
