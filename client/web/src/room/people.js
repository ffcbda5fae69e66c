// Who is there, who has gone, and what that leaves the visitor to do. These only read the state.

import { namesOf, sentences, t } from "../words.js";
import { endingText, eventText, parText } from "./events.js";
import { isMe, serverTime } from "./state.js";

/** @typedef {import("./state.js").State} State */

// How long somebody must have been away, in ms, before the server lets the others go on without them.
const claimAfter = 30000;
const replaceAfter = 15000;
/** A page that is only being reloaded is back by then. */
const noticeAfter = 1500;

/** Those who are away, as far as this page can tell, and for how long in ms. @param {State} state */
export function absentees(state) {
  if (state.troubled !== null) return [];
  return state.room.players.flatMap((player, seat) =>
    player?.offlineSince && !state.seats.includes(seat)
      ? { ...player, seat, away: serverTime(state) - player.offlineSince }
      : [],
  );
}

/** The others who are still in the game. @param {State} state */
const rivals = ({ room, seats }) =>
  room.players.flatMap((player, seat) => (player && !player.out && !seats.includes(seat) ? { ...player, seat } : []));

/** @param {State} state */
const inTheGame = ({ room, seats }) => room.phase === "playing" && seats.some((seat) => !room.players[seat]?.out);

/** @param {State} state @param {number} seat @returns {number} seconds until the visitor can stop waiting for it, or 0 */
export function secondsToClaim(state, seat) {
  const absent = absentees(state).find((player) => player.seat === seat && !player.out);
  return absent && inTheGame(state) && !state.room.paused
    ? Math.max(Math.ceil((claimAfter - absent.away) / 1000), 0)
    : 0;
}

/** @param {State} state @returns {{names: string[], wins: boolean} | null} who a claim would put out, and whether that wins */
export function claimOffer(state) {
  const absent = absentees(state).filter(({ away, out }) => away >= claimAfter && !out);
  if (!inTheGame(state) || state.room.paused || absent.length === 0) return null;
  return { names: absent.map(({ name }) => name), wins: absent.length === rivals(state).length };
}

/** @param {State} state @returns {("nobody" | "guest" | "bot")[]} who could take the place of those who are missing */
export function substitutes(state) {
  const { room, seats } = state;
  if (room.class || room.phase === "playing" || seats.length === 0 || (room.phase === "waiting" && room.matched))
    return [];
  const absent = absentees(state);
  const gone = absent.some(({ away, host }) => away >= replaceAfter && !host);
  const free = room.players.includes(null) && !room.fewer && !absent.some(({ host }) => host);
  if (!gone && !free) return [];
  /** @type {("nobody" | "guest" | "bot")[]} */
  const offers = room.players.filter((player) => player?.online).length >= 2 ? ["nobody"] : [];
  if (room.phase === "waiting" && !gone) return offers; // that page has its own link and bots for a free seat
  return room.matched ? [...offers, "bot"] : [...offers, "guest", "bot"];
}

/** Who played the game that is over, whoever has their seats now. @param {Room} room */
export function finishers({ players, left = [] }) {
  return players.flatMap((sitter, seat) => {
    const player = left.find((leaver) => leaver.seat === seat) ?? (sitter?.late ? null : sitter);
    return player ? { ...player, seat } : [];
  });
}

/** Why the game ended, and what has happened since. @param {State} state @returns {string[]} */
export function resultNews(state) {
  const { room, seats } = state;
  const mine = (/** @type {string} */ id) => seats.length === 1 && room.players[seats[0]]?.id === id;
  const losers = room.winners?.length ? finishers(room).filter(({ seat }) => !room.winners?.includes(seat)) : [];
  const left = (room.left ?? []).filter(({ id }) => !room.players.some((player) => player?.id === id));
  const closed = absentees(state).filter(({ away }) => away >= noticeAfter);
  const askers = room.players.flatMap((p, seat) => (p?.rematch && p.online && !seats.includes(seat) ? p : []));
  const names = (/** @type {{name: string}[]} */ people) => people.map(({ name }) => name);
  return [
    endingText(
      room.ending,
      losers.map(({ id, name }) => (mine(id) ? null : name)),
    ),
    room.closed && room.ending !== "class" ? t("class.over") : "",
    state.par ? parText(state.par) : "",
    left.length > 0 ? t("result.left", namesOf(names(left))) : "",
    closed.length > 0 ? t("result.closed", namesOf(names(closed))) : "",
    askers.length > 0 ? t("result.asked", namesOf(names(askers))) : "",
    state.refusal,
  ].filter(Boolean);
}

/** What giving up the seat would mean. @param {State} state */
export function costOfLeaving(state) {
  const { room } = state;
  if (!inTheGame(state)) return t("cost.seat");
  const begun = room.grid.some(Boolean) || room.miss || room.players.some((p) => p && p.turns > (p.timeouts ?? 0));
  return begun ? costOfResigning(state) : t("cost.calledOff");
}

/** @param {State} state */
export function costOfResigning(state) {
  const others = rivals(state);
  if (others.length === 0) return t("cost.calledOff");
  return others.length === 1 ? t("cost.wins", { name: others[0].name }) : t("cost.out");
}

/** What going to another page would mean, or nothing if the visitor is in no game. @param {State} state */
export function costOfStepping(state) {
  if (!inTheGame(state)) return "";
  const people = rivals(state).filter(({ bot }) => !bot);
  if (people.length === 0) return t("cost.kept"); // a clock pauses with nobody there
  const claim = t("cost.claim", namesOf(people.map(({ name }) => name)));
  return state.room.turnSeconds ? sentences(claim, t("cost.clock")) : claim;
}

/** The line at the top of the page, or nothing. @param {State} state */
export function banner(state) {
  const { room, troubled } = state;
  const now = performance.now();
  if (troubled !== null && now - troubled > 1000) {
    if (!state.connected) return t("room.connecting");
    if (state.serverBusy) return t("room.serverBusy");
    if (!inTheGame(state)) return t("room.reconnecting");
    if (room.turnSeconds) return t("room.reconnectingClock");
    return rivals(state).some(({ bot }) => !bot) ? t("room.reconnecting") : t("room.reconnectingSafe");
  }
  if (state.news && room.phase === "playing") {
    const { kind, seat, name, timeouts } = state.news;
    const who = isMe(state, seat) ? null : name;
    return eventText(kind, who, timeouts);
  }
  const justGone = absentees(state).filter(({ away, out }) => away >= noticeAfter && away < 8000 && !out);
  if (justGone.length > 0 && inTheGame(state)) return t("absence.begun", namesOf(justGone.map(({ name }) => name)));
  return state.watching === "full" && now - state.opened < 6000 ? t("room.full") : "";
}
