// How the game stands, in a few words and as a mood. These only read the state.
import { namesOf, t } from "../words.js";
import { awaited, firstCard, isMe, myTurn, nameOf } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** How long a win is celebrated, in ms. */
const cheerFor = 4500;

/** Whether the visitor is the one who played in a seat, wherever they sit now. @param {State} state @param {number} seat */
function playedIn({ room, seats }, seat) {
  const sitter = room.players[seat];
  const player = room.left?.find((left) => left.seat === seat) ?? (sitter?.late ? null : sitter);
  return seats.length === 1 && Boolean(player) && room.players[seats[0]]?.id === player?.id;
}

/** Whose turn it is, or how the game ended. @param {State} state */
export function headline(state) {
  const { room } = state;
  if (room.paused && room.phase !== "over") return t("class.paused");
  if (room.phase === "waiting") {
    if (awaited(state).length > 0) return t("waiting.forThose", namesOf(awaited(state)));
    if (!room.matched || state.seats.length === 0) return t("waiting.forPlayers");
    return room.class ? t("waiting.classmate") : t("waiting.searching");
  }
  if (room.turn !== null) {
    if (isMe(state, room.turn)) return t("room.yourTurn");
    const name = nameOf(room, room.turn);
    return room.players[room.turn]?.online || myTurn(state) ? t("room.turnOf", { name }) : t("room.away", { name });
  }
  const winners = room.winners ?? [];
  if (winners.length === 0) return t("result.aborted");
  if (room.team && room.players.length > 1) return t("result.team");
  if (winners.length > 1) return t("result.draw");
  if (room.players.length > 1)
    return t(playedIn(state, winners[0]) ? "result.youWin" : "result.wins", { name: nameOf(room, winners[0]) });
  const turns = (room.left?.[0] ?? room.players[0])?.turns;
  return room.owners.includes(null) || !turns ? t("result.over") : t("result.solved", { count: turns });
}

/** The line above the cards, which says what to do next. @param {State} state */
export function prompt(state) {
  const { room, pair, misses, pace } = state;
  if (room.phase === "over") return t("result.over");
  if (isMe(state, room.turn) && firstCard(room) >= 0) return t("room.secondCard");
  if (pace === "tap" && misses.length > 0 && !myTurn(state)) return t("room.tapToHide");
  if (pair?.seat !== room.turn || firstCard(room) >= 0) return headline(state);
  return t(isMe(state, pair.seat) ? "room.yourPair" : "room.pairFor", { name: nameOf(room, pair.seat) });
}

/** A finished game's mood. Those who watch, or share a device, are glad for whoever won. @param {State} state @returns {import("../design/mascot.js").Mood} */
export function mood(state) {
  const { room } = state;
  const winners = room.winners ?? [];
  if (winners.length === 0 || (room.players.length === 1 && room.owners.includes(null))) return "puzzled";
  if (room.players.some((_, seat) => playedIn(state, seat) && !winners.includes(seat))) return "loss";
  return winners.length > 1 && !room.team ? "draw" : "win";
}

/** Only a win that came before the visitor's eyes is. @param {State} state */
export const celebrating = (state) =>
  state.room.phase === "over" && mood(state) === "win" && state.now - state.changed < cheerFor;
