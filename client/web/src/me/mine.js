// What the visitor has made or joined, as the server lists it.
import { check, lookUp, me } from "../identity.js";
import { recall } from "../storage.js";
import { carryOver } from "./carry.js";

/** @returns {Promise<Mine | null>} null for somebody whom the server doesn't know. It registers nobody. */
export async function mine() {
  const player = me();
  if (player) await carryOver(player);
  const my = await check();
  if (my) my.rooms.push(...(await guestsRooms(my)));
  return my;
}

/** The latest games on this screen in which the visitor has no seat. The server lists those for the guests. @param {Mine} my */
async function guestsRooms(my) {
  const lent = recall("rooms").filter(({ id, host, seats }) => {
    return host === my.id && seats?.every(Boolean) && !my.rooms.some(({ code }) => code === id);
  });
  const theirs = await Promise.all(lent.slice(0, 2).map(({ seats }) => lookUp(seats[0])));
  return theirs.flatMap((guest) => guest?.rooms ?? []);
}
