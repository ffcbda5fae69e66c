// How the cards on a room's page follow the game and the visitor's taps. These are part of the step: see step.js.
import { doubleTap } from "../taps.js";
import { cardLooks, firstCard, justTapped, myTurn, turned } from "./state.js";

/** @typedef {import("./state.js").State} State */

const paces = { usual: 1, longer: 3, tap: Infinity };
const mostTold = 5;
/** Where people share the page, the cards rest for so many ms as the turn passes from one to the next. */
const handOver = 1000;

/** @param {string[]} faces @returns {number} ms: 1.5 s, and longer for faces that take longer to read */
const readingTime = (faces) => 1500 + 40 * Math.min(Math.max([...faces.join("")].length - 24, 0), 100);

/** @param {State} state @param {StateMessage} message @returns {boolean} whether it has a miss not shown before */
export function advance(state, { room, now: sentAt, event: { kind, seat, cards = [] } }) {
  const { now, room: before, seats } = state;
  if (room.game !== before.game)
    Object.assign(state, {
      misses: [],
      pair: null,
      told: [],
      flips: [],
      news: null,
      refusal: "",
      verdict: null,
      patient: false,
    });
  if (kind === "flip" && !seats.includes(seat ?? -1)) state.tapped = null; // no double tap has a turn inside it
  const passed = kind === "miss" || (kind === "match" && room.phase === "playing" && room.turn !== seat);
  if (passed && seats.length > 1 && seats.includes(seat ?? -1)) state.restUntil = now + handOver;
  if (state.connected && (before.phase === "over") !== (room.phase === "over")) state.changed = now;
  if (!room.players.some((player) => player && !player.online && !player.out) && room.phase !== "over")
    state.patient = state.movingOn = false;
  if (seat !== null && room.phase === "playing" && /timeout|resign|leave|claim|help/.test(kind)) {
    const timeouts = room.players[seat]?.timeouts ?? 0;
    state.news = { kind, seat, timeouts, until: now + 4000 };
  }
  if (seat !== null && (kind === "match" || kind === "miss" || kind === "timeout")) {
    const faces = kind === "match" ? cards.map((card) => room.grid[card] ?? "") : [];
    const [last] = state.told;
    const run = last?.kind === kind && last.seat === seat ? last.run + 1 : 1;
    state.told = [{ kind, seat, faces, run }, ...state.told.slice(0, mostTold - 1)];
    state.pair = kind === "match" ? { seat, cards, until: now + readingTime(faces) } : null;
  }
  Object.assign(state, { room, skew: sentAt - now, connected: true });
  state.flips = state.flips.filter(({ step }) => step >= room.step);
  if (state.flips[0]?.step !== room.step || !myTurn(state)) state.flips = [];

  // A crash can undo a miss, so its step alone doesn't say that it has been shown.
  const miss = room.miss ? `${room.game} ${room.step} ${room.miss.cards}` : "";
  const fresh = room.miss && state.lastMiss !== miss && { ...room.miss, until: Infinity };
  state.lastMiss = miss;
  if (fresh) state.misses = [...state.misses, fresh];
  return Boolean(fresh);
}

/** Whether the cards rest. A tap meanwhile has them rest longer, so that no run of quick taps reaches the next turn. @param {State} state */
export function resting(state) {
  const rests = state.now < state.restUntil;
  if (rests) state.restUntil = Math.max(state.restUntil, state.now + doubleTap);
  return rests;
}

/**
 * Takes a tap, if it can be a legal flip. A turn's second card needn't wait for its first, and alone no card need wait.
 * @param {State} state @param {number} card @returns {State["flips"]} the flip to send, or none
 */
export function tap(state, card) {
  const { room, flips, now } = state;
  if (resting(state)) return [];
  const looking = state.pace === "tap" && state.misses.length > 0;
  if (looking && card !== justTapped(state) && (!myTurn(state) || turned(cardLooks(state)[card]))) {
    Object.assign(state, { misses: [], tapped: { card, at: now } }); // that tap only turns them back
    return [];
  }
  const allowed = room.players.length === 1 ? 4 : firstCard(room) < 0 ? 2 : 1;
  const taken = room.grid[card] !== null || flips.some((flip) => flip.card === card);
  if (!myTurn(state) || taken || card === justTapped(state) || flips.length >= allowed) return [];
  const flip = { card, step: room.step + flips.length };
  Object.assign(state, { flips: [...flips, flip], misses: [], tapped: { card, at: now } });
  return [flip];
}

/** A miss's time runs from when it has been drawn, which on a slow device is later than it came. @param {State} state */
export function drawn(state) {
  const { misses, pace, now } = state;
  state.misses = misses.map((miss) => ({
    ...miss,
    until: Math.min(miss.until, now + paces[pace] * readingTime(miss.faces)),
  }));
}

/** Lets go of whatever has been shown for long enough. @param {State} state */
export function expire(state) {
  const lasts = (/** @type {{until: number} | null} */ shown) => shown && shown.until > state.now;
  state.misses = state.misses.filter(lasts);
  state.reactions = state.reactions.filter(lasts);
  if (!lasts(state.pair)) state.pair = null;
  if (!lasts(state.news)) state.news = null;
}
