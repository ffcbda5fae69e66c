// The logic of a room's page, as one pure step: a state and an event go in, and a new state and its effects come out.
// It reads no clock, and touches neither the page nor the network. play.js does those.
import { t } from "../words.js";
import { actions } from "./actions.js";
import { answers, rejoin } from "./answers.js";
import { abandonedSince, goesOnWithFewer } from "./people.js";
import { secondsLeft } from "./state.js";
import { drawn, expire } from "./turns.js";

/** @typedef {import("./state.js").State} State */

/**
 * What a step can have done. Each is a name here, and then its arguments.
 * @typedef {object} Shell
 * @property {(socket: number, flip: {card: number, step: number}) => void} flip
 * @property {() => void} resendSoon has the event "resend" follow
 * @property {(command: Command | Help, bots?: number) => void} post for the whole device, until the room has more than so many bots
 * @property {(command: Command) => void} postForEach of its players
 * @property {() => void} rejoin
 * @property {() => void} leave gives up the seats, and ends the page
 * @property {() => void} hangUp
 * @property {(path: string) => void} go
 * @property {(code: string) => void} enter
 * @property {(body: Search) => void} findMatch in another room
 * @property {(body: Search) => void} search while waiting in this one, and has the event "found" follow
 * @property {(game: string) => void} judge has the event "judged" follow
 * @property {() => void} watch as a spectator
 * @property {() => void} knock at the room's door again
 * @property {(socket: number) => void} tokenEnded
 * @property {(code: string) => void} fail
 * @property {(text: string) => void} announce
 * @property {(before: Room | null, event: RoomEvent, newMiss: boolean) => void} narrate
 * @property {(miss: string) => void} rememberMiss
 */
/** @typedef {{[Name in keyof Shell]: [Name, ...Parameters<Shell[Name]>]}[keyof Shell]} Effect */

/** Each is handed a copy of the state, whose fields it may replace but not alter. */
const handlers = {
  ...actions,
  ...answers,
  drawn,
  /** @param {State} state @param {State["pace"]} pace the visitor's setting */
  tick(state, pace) {
    state.pace = state.watching && pace === "tap" ? "longer" : pace; // nobody stands by to tap a projector
  },
};

/** @template Handler @typedef {Handler extends (state: State, ...rest: infer Rest) => unknown ? Rest : never} Arguments */
/** @typedef {{[Name in keyof typeof handlers]: [Name, ...Arguments<(typeof handlers)[Name]>]}[keyof typeof handlers]} Happening */
/** @typedef {{[Name in keyof typeof actions]: (...rest: Arguments<(typeof actions)[Name]>) => void}} Actions */

/** @param {State} before @param {number} now as performance.now() gives it @param {Happening} event */
export function step(before, now, [name, ...rest]) {
  const state = { ...before, now };
  expire(state);
  const handle = /** @type {(state: State, ...rest: unknown[]) => Effect[] | undefined} */ (handlers[name]);
  const effects = handle(state, ...rest) ?? [];
  return { state, effects: [...effects, ...hurry(state), ...askAgain(state), ...takeSeat(state)] };
}

/** @param {State} state @returns {Effect[]} */
function hurry(state) {
  const { deadline, turn, turnSeconds = 0 } = state.room;
  const mine = state.seats.includes(turn ?? -1);
  if (turnSeconds <= 15 || state.hurried === deadline || !mine || (secondsLeft(state) ?? 99) >= 10) return [];
  state.hurried = deadline;
  return [["announce", t("room.hurry")]];
}

/** A kept room deals only when it is asked, so it is asked again once nobody else is waited for. @param {State} state @returns {Effect[]} */
function askAgain(state) {
  const ready = goesOnWithFewer(state);
  const news = ready && !state.ready;
  state.ready = ready;
  return news ? [["post", { type: "rematch", game: state.room.game }]] : [];
}

/** Whoever waits for the next game joins again when this one is over, or nobody is left to end it. @param {State} state @returns {Effect[]} */
function takeSeat(state) {
  const { room, watching, sockets, players } = state;
  if (watching !== "next" || !sockets[0].live) return [];
  const abandoned = abandonedSince(state);
  const listed = room.waiting?.some(({ id }) => id === players[0]);
  if (listed && room.phase === "playing" && (!abandoned || abandoned === state.knocked)) return [];
  state.knocked = abandoned;
  return rejoin(state);
}
