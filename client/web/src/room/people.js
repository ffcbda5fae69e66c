// Who is there, who has gone, and what that leaves the visitor to do. These only read the state.

import { namesOf, sentences, t } from "../words.js";
import { endingText, eventText } from "./events.js";
import { helpNews } from "./help.js";
import { isMe, nameOf, serverTime } from "./state.js";

/** @typedef {import("./state.js").State} State */

// How long somebody must have been away, in ms, before the server lets the others go on without them.
const claimAfter = 30000;
const replaceAfter = 15000;
const replaceHostAfter = 300000;
/** The same for somebody who is there, and hasn't answered a rematch. */
const answerWithin = 30000;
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

/** Those in the game who have been away for long enough to be put out of it. @param {State} state */
const longAway = (state) => absentees(state).filter(({ away, out }) => away >= claimAfter && !out);

/** @param {State} state @returns {number} when the last person in the game went, if they have all long been away, or 0 */
export function abandonedSince(state) {
  const absent = longAway(state);
  const people = state.room.players.filter((player) => player && !player.out && !player.bot);
  return absent.length < people.length ? 0 : Math.max(0, ...absent.map(({ offlineSince }) => offlineSince ?? 0));
}

/**
 * Whoever is out can only call the game off, and only once nobody else would.
 * @param {State} state @returns {{names: string[], wins: boolean, out: boolean} | null} who a claim would put out, and whether that wins
 */
export function claimOffer(state) {
  const { room, seats } = state;
  const [absent, out] = [longAway(state), !inTheGame(state)];
  if (room.phase !== "playing" || room.paused || seats.length === 0 || absent.length === 0) return null;
  if (out && !abandonedSince(state)) return null;
  return { names: absent.map(({ name }) => name), wins: !room.team && absent.length === rivals(state).length, out };
}

/** Those whom the next game needn't wait for. @param {State} state */
const gone = (state) => absentees(state).filter(({ away, host }) => away >= (host ? replaceHostAfter : replaceAfter));

/** Whether the visitor has asked for another game. @param {State} state */
export const asked = ({ room, seats }) => seats.length > 0 && seats.every((seat) => room.players[seat]?.rematch);

/** The others who could still ask for one. @param {State} state */
function undecided(state) {
  const away = gone(state).map(({ seat }) => seat);
  return state.room.players.flatMap((p, seat) => (p && !p.bot && !p.rematch && !away.includes(seat) ? p : []));
}

/** Whether a kept room has all that it needs for another game, although it isn't full. @param {State} state */
export function goesOnWithFewer(state) {
  const { kept, phase, players } = state.room;
  if (!kept || phase !== "over" || !asked(state) || undecided(state).length > 0) return false;
  const remaining = players.filter(Boolean).length - gone(state).length;
  return remaining >= 2 && remaining < players.length;
}

/** Whether a seat is free, or could be, and nobody has yet chosen what to do about that. @param {State} state */
export function lacksSomebody(state) {
  const { players, fewer } = state.room;
  return gone(state).length > 0 || (players.includes(null) && !fewer && !absentees(state).some(({ host }) => host));
}

/** @param {State} state @returns {("nobody" | "guest" | "bot")[]} who could take the place of those who are missing */
export function substitutes(state) {
  const { room, seats } = state;
  if (room.class || room.phase === "playing" || seats.length === 0 || (room.phase === "waiting" && room.matched))
    return [];
  const lacking = lacksSomebody(state);
  const silent = room.players.filter(
    (p) => asked(state) && p?.online && serverTime(state) - (p.askedSince ?? Infinity) >= answerWithin,
  );
  const spare = room.phase === "over" && room.players.some((p) => p?.standIn || (p?.bot && room.kept));
  const missing = lacking || silent.length > 0;
  const nobody = missing && room.players.filter((p) => p?.online).length - silent.length >= 2;
  const ownWays = room.phase === "waiting" && gone(state).length === 0; // that page has a link and bots for a free seat
  const offers = { nobody, guest: (lacking || spare) && !room.matched && !ownWays, bot: missing && !ownWays };
  return /** @type {const} */ (["nobody", "guest", "bot"]).filter((offer) => offers[offer]);
}

/** Who waits for a seat in the next game, or nothing. @param {State} state */
export function waitersNews({ room: { waiting }, watching }) {
  if (watching === "next") return t("room.youWait");
  return waiting ? t("room.waits", namesOf(waiting.map(({ name }) => name))) : "";
}

/** Who else has asked for another game, or nothing. @param {State} state */
export function askersNews({ room, seats }) {
  const askers = room.players.flatMap((p, seat) => (p?.rematch && p.online && !seats.includes(seat) ? p.name : []));
  return askers.length > 0 ? t("result.asked", namesOf(askers)) : "";
}

/** Who played the game that is over, whoever has their seats now. @param {Room} room */
export function finishers({ players, left = [] }) {
  return players.flatMap((sitter, seat) => {
    const player = left.find((leaver) => leaver.seat === seat) ?? (sitter?.late ? null : sitter);
    return player ? { ...player, seat } : [];
  });
}

/** What decided the game, or nothing. @param {State} state */
export const verdictText = ({ room, verdict }) => verdict?.(room.players.map((_, seat) => nameOf(room, seat))) ?? "";

/** Why the game ended, and what has happened since. @param {State} state @returns {string[]} */
export function resultNews(state) {
  const { room, seats } = state;
  const mine = (/** @type {string} */ id) => seats.length === 1 && room.players[seats[0]]?.id === id;
  const losers = room.winners?.length ? finishers(room).filter(({ seat }) => !room.winners?.includes(seat)) : [];
  const left = (room.left ?? []).filter(({ id, bot }) => !bot && !room.players.some((player) => player?.id === id));
  const away = absentees(state).filter(({ away }) => away >= noticeAfter);
  const awaited = asked(state) ? undecided(state) : [];
  const sitter = room.players[seats[0]];
  const names = (/** @type {{name: string}[]} */ people) => namesOf(people.map(({ name }) => name));
  const stopped = (/** @type {string} */ text) => t("common.stop", { text });
  const homeworkOver = room.closed && room.players.length === 1;
  const ending = endingText(
    room.ending,
    losers.map(({ id, name }) => (mine(id) ? null : name)),
  );
  return [
    (room.ending !== "pairs" || !verdictText(state)) && !homeworkOver && ending,
    verdictText(state),
    helpNews(room),
    homeworkOver ? t("class.homeworkOver") : room.closed && room.ending !== "class" && t("class.over"),
    left.length > 0 && t("result.left", names(left)),
    away.length > 0 && t("result.away", names(away)),
    sitter?.late && stopped(t("me.playingAs", { name: sitter.name })),
    awaited.length > 0 ? stopped(t("waiting.forThose", names(awaited))) : askersNews(state),
    state.refusal,
  ].flatMap((sentence) => sentence || []);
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
  if (others.length === longAway(state).length) return t("cost.noLoss");
  if (state.room.team) return others.some(({ bot }) => !bot) ? t("cost.team") : t("cost.calledOff");
  return others.length === 1 ? t("cost.wins", { name: others[0].name }) : t("cost.out");
}

/** What going to another page would mean, or nothing if the visitor is in no game. @param {State} state */
export function costOfStepping(state) {
  if (!inTheGame(state)) return "";
  const people = rivals(state).filter(({ bot }) => !bot);
  if (people.length === 0) return t("cost.kept"); // a clock pauses with nobody there
  const claim = state.room.team ? t("cost.teamClaim") : t("cost.claim", namesOf(people.map(({ name }) => name)));
  return state.room.turnSeconds ? sentences(claim, t("cost.clock")) : claim;
}

/** The line at the top of the page, or nothing. @param {State} state */
export function banner(state) {
  const { room, troubled, now } = state;
  if (troubled !== null && now - troubled > 1000) {
    if (!state.connected) return t("room.connecting");
    if (state.serverBusy) return t("room.serverBusy");
    if (!inTheGame(state)) return t("room.reconnecting");
    if (room.turnSeconds) return t("room.reconnectingClock");
    return rivals(state).some(({ bot }) => !bot) ? t("room.reconnecting") : t("room.reconnectingSafe");
  }
  if (state.news && room.phase === "playing") {
    const { kind, seat, timeouts } = state.news;
    if (kind === "help") return helpNews(room) || t("help.off");
    return eventText(kind, isMe(state, seat) ? null : nameOf(room, seat), timeouts);
  }
  const justGone = absentees(state).filter(({ away, out }) => away >= noticeAfter && away < 8000 && !out);
  if (justGone.length > 0 && inTheGame(state)) return t("absence.begun", namesOf(justGone.map(({ name }) => name)));
  if (room.waiting && room.phase === "playing") return waitersNews(state);
  const full = room.players.filter((player) => !player).length <= (room.waiting?.length ?? 0);
  return state.watching === "full" && full && now - state.opened < 6000 ? t("room.full") : "";
}
