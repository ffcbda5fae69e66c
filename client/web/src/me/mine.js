// What the visitor has made or joined, as the server lists it.

import { carryOver } from "../carry.js";
import { check, lookUp, me } from "../identity.js";
import { recall } from "../storage.js";

/** @returns {Promise<Mine | null>} null for somebody whom the server doesn't know. It registers nobody. */
export async function mine() {
  const player = me();
  if (player) await carryOver(player);
  return check();
}

/**
 * Adds the latest games on this screen in which the visitor has no seat. The server lists those for the guests.
 * @returns {Promise<Mine | null>}
 */
export async function mineWithGuests() {
  const my = await mine();
  if (!my) return null;
  const lent = recall("rooms").filter(({ id, host, seats }) => {
    return host === my.id && seats?.every(Boolean) && !my.rooms.some(({ code }) => code === id);
  });
  const theirs = await Promise.all(lent.slice(0, 2).map(({ seats }) => lookUp(seats[0])));
  return { ...my, rooms: [...my.rooms, ...theirs.flatMap((guest) => guest?.rooms ?? [])] };
}
