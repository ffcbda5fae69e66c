// What a room's page makes of all that comes from the server. These are part of the step: see step.js.
import { t } from "../words.js";
import { actions, searchAgain, searchOf, seeking, send } from "./actions.js";
import { reactions } from "./events.js";
import { verdictText } from "./people.js";
import { advance } from "./turns.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./step.js").Effect} Effect */

/** @param {State} state @param {number} i @param {Partial<State["sockets"][number]>} change */
function changeSocket(state, i, change) {
  state.sockets = [...state.sockets];
  state.sockets[i] = { ...state.sockets[i], ...change };
}

/** @param {State} state @returns {Effect[]} */
export function rejoin(state) {
  changeSocket(state, 0, { live: false });
  return [["rejoin"]];
}

/** Each i is which of the page's sockets it is about. */
export const answers = {
  /** @param {State} state @param {number} i @param {Message} message @param {boolean} idle whether no command waits @returns {Effect[]} */
  heard(state, i, message, idle) {
    if (message.type === "error") return hearError(state, message);
    if (message.type === "state") return hearState(state, i, message);
    if (message.type === "welcome") changeSocket(state, i, { seat: message.seat, live: false });
    // The server's trouble is over once nothing waits for it, even if that changed no state.
    if (message.type === "pong" && idle && state.flips.length === 0) recover(state);
    if (message.type === "watchers" && i === 0) state.watchers = message.count;
    if (message.type !== "reaction" || i > 0) return [];
    const { seat, emoji } = message;
    state.reactions = [{ seat, emoji, until: state.now + 2500 }, ...state.reactions.filter((r) => r.seat !== seat)];
    return [["announce", t("common.label", { name: state.room.players[seat]?.name, text: reactions[emoji] ?? emoji })]];
  },
  /** @param {State} state @param {number} i */
  dropped(state, i) {
    changeSocket(state, i, { live: false });
    state.troubled ??= state.now;
    state.serverBusy = false;
  },
  /** For good. @param {State} state @param {number} i @param {string} code @returns {Effect[]} */
  refused(state, i, code) {
    if (code !== "room_full") return [code === "bad_token" ? ["tokenEnded", i] : ["fail", code]];
    // On a slow link, the seat that a queue held can lapse before its player gets there.
    const lapsed = state.room.class || (state.sent && state.room.matched && !state.connected);
    return [["hangUp"], lapsed ? ["findMatch", searchOf(state)] : ["watch"]];
  },
  /** A flip that had counted is settled by a state, and is not among those resent. @param {State} state */
  resend: (state) => send(state, state.flips),
  searchAgain,
  /**
   * @param {State} state @param {Assignment | null} assignment @param {DeckSummary | null} elsewhere another deck on which somebody waits
   * @returns {Effect[]}
   */
  found(state, assignment, elsewhere) {
    state.searching = false;
    if (!assignment || !seeking(state)) return followClass(state);
    Object.assign(state, { assignment, elsewhere });
    if (assignment.code !== state.room.code) return [["enter", assignment.code]];
    return state.seats.length === 0 ? rejoin(state) : [];
  },
  /** @param {State} state @param {string} game @param {State["verdict"]} verdict @returns {Effect[]} */
  judged(state, game, verdict) {
    if (game !== state.room.game) return [];
    state.verdict = verdict;
    return [["announce", verdictText(state)]];
  },
};

/** @param {State} state */
function recover(state) {
  if (state.sockets.every(({ live }) => live)) state.troubled = null;
}

/** @param {State} state @param {number} i @param {StateMessage} message @returns {Effect[]} */
function hearState(state, i, message) {
  const { room, event } = message;
  // The TV shows the game that was listed. What comes next in its room may not be public.
  if (state.tv && (room.game !== state.room.game || room.next)) return [["hangUp"]];
  changeSocket(state, i, { live: true });
  recover(state);
  const seated = state.seats.length > 0;
  const shown = i === 0 ? room : state.room;
  state.seats = state.sockets.flatMap(({ seat }, n) =>
    seat !== null && shown.players[seat]?.id === state.players[n] ? seat : [],
  );
  if (state.players.length > 0) state.watching = state.sockets[0].seat === null ? "next" : undefined;
  if (seated && state.seats.length === 0 && /rematch|start/.test(event.kind) && !room.class) return [["knock"]];
  return [
    ...(i === 0 ? follow(state, message, seated) : []),
    ...(event.kind === "sync" ? send(state, state.flips) : []),
    ...followClass(state),
  ];
}

/** @param {State} state @param {StateMessage} message @param {boolean} seated whether the visitor was before it */
function follow(state, message, seated) {
  const { room, event } = message;
  const [before, lastMiss] = [state.connected ? state.room : null, state.lastMiss];
  const newMiss = advance(state, message);
  /** @type {Effect[]} */
  const effects = [["narrate", before, event, newMiss]];
  if (state.lastMiss !== lastMiss) effects.push(["rememberMiss", state.lastMiss]);
  if (!seated && room.players[state.seats[0]]?.late) effects.push(...actions.rematch(state)); // a newcomer has come to play
  const judged = room.ending === "pairs" || (room.class && room.winners?.length);
  if (judged && (before?.phase !== "over" || before.game !== room.game)) effects.push(["judge", room.game]);
  return effects;
}

/** A pupil goes on by way of the class if they asked to, lost their seat, or were waiting as the lesson ended. @param {State} state @returns {Effect[]} */
function followClass(state) {
  const { room, players, seats, searching } = state;
  if (!room.class || players.length === 0) return [];
  const unplayed = room.closed && room.players.includes(null) && !room.left;
  if (room.phase === "over" && (state.movingOn || unplayed)) return actions.newOpponent(state);
  return !searching && seats.length === 0 ? [["findMatch", searchOf(state)]] : [];
}

/** @param {State} state @param {ErrorMessage} error @returns {Effect[]} */
function hearError(state, { code, command = "", step, message }) {
  if (code === "unavailable") {
    state.troubled ??= state.now;
    state.serverBusy = true;
  }
  if (step !== undefined) {
    if (/unavailable|rate_limited|stale_step/.test(code)) return [["resendSoon"]];
    state.flips = state.flips.filter((flip) => flip.step < step);
  }
  if (!/rematch|replace|choose/.test(command) || !/rate_limited|store_full|bad_message|class_closed/.test(code))
    return [];
  state.refusal = code === "store_full" ? t("result.full") : message;
  return [["announce", state.refusal]];
}
