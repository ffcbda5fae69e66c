// Runs a room's page: taps and messages change the state, and the state is rendered.
import { api, explain, Refusal } from "../api.js";
import { announce, every } from "../dom.js";
import { go, trouble } from "../frame.js";
import { asMe, me, register, renew } from "../identity.js";
import { forget, recall, remember, thisTab } from "../storage.js";
import { words } from "../words.js";
import { narrate } from "./narrate.js";
import { Socket } from "./socket.js";
import { advance, expire, newState, secondsLeft, tap } from "./state.js";
import { claim } from "./tabs.js";
import { roomView } from "./view.js";

/**
 * @typedef {object} Actions What the visitor can do in a room.
 * @property {(card: number) => void} flip
 * @property {() => void} rematch
 * @property {() => void} resign
 * @property {() => void} leave
 * @property {() => void} newOpponent
 * @property {(emoji: string) => void} react
 * @property {(level: Level) => void} addBot
 */

/**
 * @param {import("./state.js").Setting} setting
 * @param {Identity[]} players those who play from this page: none to watch, several if they share the device
 * @param {import("./state.js").State["watching"]} [watching]
 */
export function play(setting, players, watching) {
  const { visit, room } = setting;
  if (visit.signal.aborted) return;
  const stop = new AbortController();
  const { signal } = stop;
  visit.signal.addEventListener("abort", () => stop.abort());
  const state = newState(room, watching, thisTab.get("miss"));
  const search = room.class ? { class: room.class } : { deck: room.deck };

  /** The first is the one whose states are shown. @type {Socket[]} */
  const sockets = [];
  /** What has been asked for, and is asked again until a state shows it. @type {{rematch?: string, resign?: string}} */
  const asked = {};
  const mover = () => sockets.find(({ seat }) => seat === state.room.turn);
  const playerOn = (/** @type {Socket} */ { seat }) => (seat === null ? null : state.room.players[seat]);

  function resend() {
    for (const flip of state.flips) mover()?.send({ type: "flip", ...flip });
    const { game, phase } = state.room;
    for (const socket of sockets) {
      const player = playerOn(socket);
      if (player && !player.rematch && phase === "over" && asked.rematch === game)
        socket.send({ type: "rematch", game });
    }
    if (asked.resign === game && phase === "playing" && !playerOn(sockets[0])?.out)
      sockets[0].send({ type: "resign", game });
  }

  function leave() {
    for (const socket of sockets) socket.send({ type: "leave" });
    forget("rooms", room.code);
    stop.abort();
  }

  /** @type {Actions} */
  const actions = {
    flip(card) {
      const flip = tap(state, card);
      if (flip) mover()?.send({ type: "flip", ...flip });
      render();
    },
    rematch() {
      asked.rematch = state.room.game;
      state.refusal = "";
      resend();
    },
    resign() {
      asked.resign = state.room.game;
      resend();
    },
    leave() {
      leave();
      go("");
    },
    newOpponent() {
      leave();
      asMe("match", { body: search }).then(({ code }) => setting.enter(code, true), fail);
    },
    react: (emoji) => void sockets[0].send({ type: "react", emoji }),
    addBot: (level) => void sockets[0].send({ type: "bot", level }),
  };

  const view = roomView(setting, actions, signal);
  function render() {
    if (signal.aborted) return;
    expire(state);
    state.seats = sockets.flatMap((socket, i) =>
      socket.seat !== null && playerOn(socket)?.id === players[i]?.id ? socket.seat : [],
    );
    view.render(state);
  }

  /** @param {unknown} error @param {string} [sentence] */
  function fail(error, sentence = explain(error)) {
    stop.abort();
    const gone = error instanceof Refusal && ["room_not_found", "damaged"].includes(error.code);
    visit.show(
      ...trouble(
        sentence,
        gone ? undefined : () => (watching ? play(setting, [], watching) : setting.enter(room.code, true)),
      ),
    );
  }

  /** @param {number} i which of the page's sockets @param {Message} message */
  function hear(i, message) {
    if (message.type === "error") hearError(message);
    else if (message.type === "state") hearState(i, message);
    else if (i > 0) return;
    else if (message.type === "watchers") state.watchers = message.count;
    else if (message.type === "reaction") {
      state.reactions.set(message.seat, { emoji: message.emoji, until: performance.now() + 2500 });
      const meaning = /** @type {Record<string, string>} */ (words.room.reactions)[message.emoji];
      announce(`${state.room.players[message.seat]?.name}: ${meaning ?? message.emoji}`);
    }
    render();
  }

  /** @param {number} i @param {StateMessage} message */
  function hearState(i, message) {
    if (i === sockets.length - 1 && i + 1 < players.length) connect(i + 1); // one by one, so they sit in order
    if (sockets.every(({ live }) => live)) state.troubled = null;
    if (i === 0) {
      const before = state.connected ? state.room : null;
      state.seats = sockets.flatMap(({ seat }) => seat ?? []);
      const newMiss = advance(state, message);
      if (newMiss) thisTab.set("miss", state.lastMiss);
      narrate(state, before, message.event, newMiss);
      if (!before && playerOn(sockets[0])?.late) actions.rematch(); // a newcomer has come to play
      if (before?.phase !== "over" && message.room.players.length === 1 && message.room.winners?.length) fetchPar();
    }
    if (message.event.kind === "sync") resend();
  }

  let resending = 0;
  /** @param {Message & {type: "error"}} error */
  function hearError({ code, command, step, message }) {
    if (code === "unavailable") state.troubled ??= performance.now();
    if (code === "unavailable" || (step !== undefined && (code === "rate_limited" || code === "stale_step"))) {
      clearTimeout(resending); // a flip that had counted is settled by a state, and is not among those resent
      resending = setTimeout(resend, 300);
    } else if (step !== undefined) state.flips = state.flips.filter((flip) => flip.step < step);
    else if (command === "rematch" && (code === "rate_limited" || code === "store_full")) {
      asked.rematch = undefined;
      state.refusal = code === "store_full" ? words.result.full : explain(new Refusal(code, message));
      announce(state.refusal);
    }
  }

  async function fetchPar() {
    const { game } = state.room;
    const review = await api(`games/${game}`).catch(() => null); // the result stands without it
    if (game === state.room.game) state.par = review?.par ?? null;
  }

  /** @param {number} i @param {string} code */
  async function refusedWith(i, code) {
    if (code === "bad_token") {
      try {
        players[i] = i === 0 ? await renew() : await register(players[i].name);
        connect(i);
      } catch (error) {
        fail(error);
      }
    } else if (code === "room_full") {
      stop.abort();
      play({ ...setting, room: state.room }, [], "full");
    } else {
      fail(new Refusal(code, code), { replaced: words.door.moved, no_sockets: words.trouble.noSockets }[code]);
    }
  }

  /** @param {number} i */
  function connect(i) {
    sockets[i] = new Socket(room.code, players[i]?.token ?? null, signal, {
      message: (message) => hear(i, message),
      dropped: () => {
        state.troubled ??= performance.now();
      },
      refused: (code) => refusedWith(i, code),
    });
    if (i > 0 || !players[0]) return;
    claim(room.code + players[0].id, signal);
    remember("rooms", recall("rooms").find(({ id }) => id === room.code) ?? { id: room.code });
  }

  /** Two who wait in different rooms meet only if one of them asks again. */
  async function searchAgain() {
    const waiting = () => !signal.aborted && state.room.matched && state.room.phase === "waiting";
    if (!waiting() || players.length === 0 || !sockets[0].live) return;
    const found = await api("match", { body: search, token: me()?.token }).catch(() => null); // there is a next time
    if (!found || !waiting()) return;
    if (found.code !== room.code) setting.enter(found.code, true);
    else if (state.seats.length === 0) sockets[0].reconnect();
  }

  let hurried = 0;
  visit.show(view.element);
  connect(0);
  render();
  every(signal, 3000, searchAgain);
  every(signal, 100, () => {
    const { deadline, turn, turnSeconds = 0 } = state.room;
    if (
      turnSeconds > 15 &&
      deadline &&
      hurried !== deadline &&
      state.seats.includes(turn ?? -1) &&
      (secondsLeft(state) ?? 99) < 10
    ) {
      hurried = deadline;
      announce(words.room.hurry);
    }
    render();
  });
}
