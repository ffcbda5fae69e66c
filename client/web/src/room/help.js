// Who has help, who is shown its reminders, and whom a result offers it for. These only read the state.
import { namesOf, t } from "../words.js";

/** @typedef {import("./state.js").State} State */

/** The level at which help is turned on. It evens out a game of 20 cards between a small child and a perfect memory. */
export const firstHelp = 3;

/** Whether help can be given here. @param {Room} room */
export const helpable = ({ matched, open }) => !matched && !open;

/** Everybody is sent them, and a rival isn't shown them. @param {State} state @returns {Miss | undefined} */
export const remindersFor = ({ room, seats }) =>
  room.team || seats.length === 0 || seats.includes(room.turn ?? -1) ? room.reminders : undefined;

/** Says who has help, or nothing. @param {Room} room */
export function helpNews({ players }) {
  const names = players.flatMap((player) => (player?.help ? player.name : []));
  return names.length > 0 ? t("help.on", namesOf(names)) : "";
}

/** @param {Room} room @returns {number} the seat of somebody who has just lost by half the pairs or more, with no help on, or -1 */
export function outplayed(room) {
  const { players, winners, grid } = room;
  if (!helpable(room) || room.helping || room.team || room.ending !== "pairs" || winners?.length !== 1) return -1;
  const most = room.owners.filter((owner) => owner === winners[0]).length / 2;
  const pairs = players.map((p) => (p && !p.bot && !p.out && !p.late ? p.pairs : most));
  const fewest = Math.min(...pairs);
  return 4 * (most - fewest) >= grid.length ? pairs.indexOf(fewest) : -1;
}
