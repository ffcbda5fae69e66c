// A room's page with no browser: its step, on a clock that the test moves.
import "./messages.js";
import { beforeEach } from "node:test";
import { cardLooks, newState } from "../src/room/state.js";
import { step } from "../src/room/step.js";

let now = 0;
beforeEach(() => {
  now = 1000;
});

export const serverNow = () => 1e12 + now;
export const person = (name, more) => ({ id: name.toLowerCase(), name, pairs: 0, turns: 0, online: true, ...more });
export const away = (name, ms, more) => person(name, { online: false, offlineSince: serverNow() - ms, ...more });
export const [ada, ben, cy] = [person("Ada"), person("Ben"), person("Cy")];
export const hidden = Array(6).fill(null);
export const playing = { game: "g", phase: "playing", step: 0, turn: 0, deadline: null, miss: null, winners: null };
export const over = { phase: "over", turn: null, winners: [0], ending: "pairs" };

/** A step that altered the state it was given would throw. */
function frozen(value) {
  if (typeof value !== "object" || value === null) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/** Takes a step, and returns the effects that aren't only for the ear. */
export function take(page, ...event) {
  const { state, effects } = step(frozen({ ...page }), now, frozen(event));
  Object.assign(page, state);
  return effects.filter(([name]) => name !== "narrate");
}

export function pass(page, ms) {
  now += ms;
  return take(page, "tick", page.pace);
}

export const hear = (page, message, socket = 0) => take(page, "heard", socket, message, true);

export const tell = (page, change, kind = "sync", seat = null, cards = [], socket = 0) =>
  hear(
    page,
    { type: "state", room: { ...page.room, ...change }, now: serverNow(), event: { kind, seat, cards } },
    socket,
  );

/** A page that has not connected yet. */
export function opened(change, players, setting) {
  const room = { ...playing, code: "ROOM", round: 1, grid: hidden, owners: hidden, players: [ada, ben], ...change };
  return newState({ room, ...setting }, players, players.length > 0 ? undefined : "watch", "", now);
}

/** Ada's page, or that of whoever has these seats. */
export function page(change, seats = [0], setting = {}) {
  const sitters = change?.players ?? [ada, ben];
  const state = opened(
    change,
    seats.map((seat) => sitters[seat].id),
    setting,
  );
  for (const [socket, seat] of (seats.length > 0 ? seats : [null]).entries()) {
    hear(state, { type: "welcome", seat }, socket);
    tell(state, {}, "sync", null, [], socket);
  }
  return state;
}

/** @returns the flip that a tap sends, or null */
export const tap = (state, card) => take(state, "flip", card)[0]?.[2] ?? null;

export const looks = (state) =>
  cardLooks(state)
    .map(({ look }) => look[0])
    .join("");
