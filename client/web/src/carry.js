// Hands the server what the browser remembers from before there were lists there.
import { api } from "./api.js";
import { me, renewCookie } from "./identity.js";
import { kept, recall } from "./storage.js";

const lists = /** @type {const} */ (["decks", "classes", "rooms"]);

/** It does so once for each player. @param {Identity} player */
export async function carryOver({ id, token }) {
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
