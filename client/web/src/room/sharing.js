// Who plays in a room from this device. Those who share its screen are players of their own, whose tokens it keeps.
import { me } from "../identity.js";
import { recall, remember } from "../storage.js";

/** The device's owner need not be among them. @param {string} code @param {Identity[]} players in the order of their seats */
export function share(code, players) {
  const host = me()?.id;
  const seats = players.map((player) => (player.id === host ? null : player));
  remember("rooms", { id: code, host, seats: seats.length > 0 ? seats : [null] });
}

/** @param {string} code @returns {Identity[]} */
export function playersIn(code) {
  const shared = recall("rooms").find(({ id, host }) => id === code && host === me()?.id);
  /** @type {(Identity | null)[]} */
  const seats = shared?.seats ?? [null, ...(shared?.guests ?? [])]; // an entry with guests has the owner first
  return seats.flatMap((guest) => guest ?? me() ?? []);
}
