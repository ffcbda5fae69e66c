// A teacher's hold on her class.
import { api, Refusal } from "../api.js";
import { asMe, become, earlier, lookUp } from "../identity.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";

/**
 * @typedef {object} Desk
 * @property {string} id the class's
 * @property {Mine} my
 * @property {(path: string, call?: import("../api.js").Call) => Promise<any>} call a path below the class's
 */

/** If a pupil has had the device since, she is among its earlier players. @param {string} idOrCode @returns {Promise<Desk>} */
export async function openDesk(idOrCode) {
  let [my, { id }] = await Promise.all([mine(), api(`classes/${idOrCode}`)]);
  const teaches = (/** @type {Mine | null} */ player) => player?.classes.some((made) => made.id === id);
  if (!teaches(my)) {
    const players = earlier();
    const known = await Promise.all(players.map(lookUp));
    const i = known.findIndex(teaches);
    if (i >= 0) become(players[i]);
    my = known[i] ?? my;
  }
  if (!my) throw new Refusal("forbidden", t("problems.teacher_only")); // on a new device she isn't made a new player
  return { id, my, call: (path, call) => asMe(`classes/${id}${path}`, call) };
}
