// What the visitor has made or joined, as the server lists it.
import { api } from "../api.js";
import { arrive, become, lookUp, me, recover, renewCookie } from "../identity.js";
import { kept, recall } from "../storage.js";

const lists = /** @type {const} */ (["decks", "classes", "rooms"]);

/** @returns {Promise<Mine | null>} null for somebody whom the server doesn't know. It registers nobody. */
export async function mine() {
  const ask = async (/** @type {Identity | null} */ player) => {
    if (player) await carryOver(player);
    return player && lookUp(player);
  };
  await arrive();
  const my = (await ask(me())) ?? (me() && (await ask(await recover())));
  const player = me();
  if (my && player) become({ ...player, name: my.name }); // another device may have changed it
  return my;
}

/** Hands the server what the browser remembers from before there were lists there, once for each player. @param {Identity} player */
async function carryOver({ id, token }) {
  const done = kept.get("carried") ?? [];
  const body = Object.fromEntries(lists.map((list) => [list, recall(list).map((item) => item.id)]));
  if (done.includes(id) || lists.every((list) => body[list].length === 0)) return;
  await api("me/lists", { body, token }).then(
    () => kept.set("carried", [...done, id]),
    () => {}, // the next page tries again
  );
}

/** Is called on each visit, whatever the page, so that nothing of the visitor's rests on the browser's storage alone. */
export async function keepUp() {
  const player = me();
  if (player) await Promise.all([renewCookie(), carryOver(player)]);
}

/** For somebody who leaves the device to others. */
export function forgetLists() {
  for (const list of lists) kept.set(list, []);
}
