// What the visitor can do in a room. These are part of the step: see step.js.
import { doubleTap } from "../taps.js";
import { firstHelp } from "./help.js";
import { resting, tap } from "./turns.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./step.js").Effect} Effect */

/** @param {State} state @returns {Search} for another opponent */
export const searchOf = ({ room, settles }) =>
  room.class ? { class: room.class, opponent: settles ? "any" : "new" } : { deck: room.deck };

/** @param {State} state @param {State["flips"]} flips @returns {Effect[]} */
export function send({ sockets, room }, flips) {
  const mover = sockets.findIndex(({ seat }) => seat !== null && seat === room.turn);
  return mover < 0 ? [] : flips.map((flip) => ["flip", mover, flip]);
}

/** @param {State} state @param {string} type @param {Partial<Command>} [more] @returns {Effect[]} */
function post(state, type, more) {
  state.refusal = "";
  return [["post", { type, game: state.room.game, ...more }]];
}

export const actions = {
  /** @param {State} state @param {number} card */
  flip: (state, card) => send(state, tap(state, card)),
  /** A tap that fell on no control. @param {State} state */
  stray: (state) => void resting(state),
  /** @param {State} state @returns {Effect[]} */
  rematch(state) {
    state.refusal = "";
    return [["postForEach", { type: "rematch", game: state.room.game }]];
  },
  /** @param {State} state */
  resign: (state) => post(state, "resign"),
  /** @param {State} state @returns {Effect[]} */
  leave: ({ room }) => [["leave"], ["go", room.class ? `c/${room.class}` : ""]],
  /** @param {State} state @param {string} [deck] if not the same @returns {Effect[]} */
  newOpponent: (state, deck) => [["leave"], ["findMatch", deck ? { deck } : searchOf(state)]],
  /** From a classmate who is away, to another. @param {State} state */
  moveOn(state) {
    state.movingOn = true;
    return post(state, "claim");
  },
  /** For the last opponent in a class. @param {State} state */
  settle(state) {
    state.settles = true;
    return searchAgain(state);
  },
  /** @param {State} _ @param {string} emoji @returns {Effect[]} */
  react: (_, emoji) => [["post", { type: "react", emoji }]],
  /** @param {State} state @param {Level} level @returns {Effect[]} */
  addBot(state, level) {
    if (state.now - state.botAdded < doubleTap) return [];
    state.botAdded = state.now;
    return [["post", { type: "bot", level }, botsIn(state.room)]];
  },
  /** Ends the game without those who are away, or calls it off. @param {State} state @param {boolean} off */
  claim: (state, off) => post(state, "claim", { off }),
  /** Puts that offer aside, or brings it back. @param {State} state @param {boolean} patient */
  wait(state, patient) {
    state.patient = patient;
  },
  /** Goes on without those who have gone. @param {State} state @param {"guest" | "bot" | "nobody"} substitute */
  replace: (state, substitute) => post(state, "replace", { with: substitute, level: "medium" }),
  /** @param {State} state @param {boolean} kept */
  keep: (state, kept) => post(state, "keep", { off: !kept }),
  /** The next game's deck, grid and rules. @param {State} state @param {Options} choice */
  choose: (state, choice) => post(state, "choose", choice),
  /** Turns it on or off for a seat. With the last, it stops adapting too. @param {State} state @param {number} seat @returns {Effect[]} */
  help(state, seat) {
    const { players } = state.room;
    if (state.now - state.helpAsked < doubleTap) return [];
    state.helpAsked = state.now;
    const level = players[seat]?.help ? 0 : firstHelp;
    const off = level === 0 && !players.some((player, other) => player?.help && other !== seat);
    return [["post", off ? { type: "help", off } : { type: "help", seat, level }]];
  },
};

/** @param {Room} room */
export const botsIn = ({ players }) => players.filter((player) => player?.bot).length;

/** @param {State} state */
export const seeking = ({ room }) => room.matched && room.phase === "waiting";

/** Two who wait in different rooms meet only if one of them asks again. @param {State} state @returns {Effect[]} */
export function searchAgain(state) {
  if (state.searching || !seeking(state) || state.players.length === 0 || !state.sockets[0].live) return [];
  state.searching = true;
  return [["search", searchOf(state)]];
}
