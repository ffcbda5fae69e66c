// Runs a room's page: taps and messages change the state, and the state is rendered.

import { api, explain, Refusal } from "../api.js";
import { setAttending } from "../class/way-back.js";
import { announce, every } from "../dom.js";
import { go, showingProgress, trouble } from "../frame.js";
import { asMe, doubt, me } from "../identity.js";
import { pace } from "../preferences.js";
import { forget, thisTab } from "../storage.js";
import { t } from "../words.js";
import { reactions } from "./events.js";
import { narrate } from "./narrate.js";
import { share } from "./sharing.js";
import { stage } from "./stage.js";
import { advance, drawn, expire, newState, secondsLeft, tap } from "./state.js";
import { Table } from "./table.js";
import { claim } from "./tabs.js";

/**
 * @typedef {object} Actions What the visitor can do in a room.
 * @property {(card: number) => void} flip
 * @property {() => void} rematch
 * @property {() => void} resign
 * @property {() => void} leave
 * @property {(deck?: string) => void} newOpponent on another deck, or the same
 * @property {() => void} moveOn from a classmate who is away, to another
 * @property {() => void} settle for the last opponent in a class
 * @property {(emoji: string) => void} react
 * @property {(level: Level) => void} addBot
 * @property {(off: boolean) => void} claim ends the game without those who are away, or calls it off
 * @property {(waiting: boolean) => void} wait puts that offer aside, or brings it back
 * @property {(substitute: "guest" | "bot" | "nobody") => void} replace goes on without those who have gone
 * @property {(kept: boolean) => void} keep
 * @property {(choice: Options) => void} choose the next game's deck and grid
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
  const search = () =>
    room.class ? { class: room.class, opponent: state.settles ? "any" : "new" } : { deck: room.deck };

  const table = new Table(room.code, players, {
    message: hear,
    dropped() {
      state.troubled ??= performance.now();
      state.serverBusy = false;
    },
    refused: refusedWith,
  });
  const { sockets } = table;
  signal.addEventListener("abort", () => table.release());
  const mover = () => sockets.find(({ seat }) => seat === state.room.turn);
  const playerOn = (/** @type {import("./socket.js").Socket} */ { seat }) =>
    seat === null ? null : state.room.players[seat];

  function resendFlips() {
    for (const flip of state.flips) mover()?.send({ type: "flip", ...flip });
  }

  function leave() {
    table.post(players.length > 1 ? { type: "leave", together: true } : { type: "leave" });
    forget("rooms", room.code);
    stop.abort();
  }

  /** A class's own page finds a pupil's next game, and says why if there is none. @param {object} body */
  function findMatch(body) {
    if (room.class) {
      setAttending(room.class, true);
      return go(`c/${room.class}`, true);
    }
    showingProgress(asMe("match", { body })).then(
      ({ code }) => visit.signal.aborted || setting.enter(code, true),
      (error) => visit.show(...trouble(explain(error), () => findMatch(body))),
    );
  }

  /** @type {Actions} */
  const actions = {
    flip(card) {
      const flip = tap(state, card);
      if (flip) mover()?.send({ type: "flip", ...flip });
      render();
    },
    rematch() {
      state.refusal = "";
      for (const socket of sockets) socket.post({ type: "rematch", game: state.room.game });
    },
    resign: () => table.post({ type: "resign", game: state.room.game }),
    leave() {
      if (signal.aborted) return;
      leave();
      go(room.class ? `c/${room.class}` : "");
    },
    newOpponent(deck) {
      if (signal.aborted) return;
      leave();
      findMatch(deck ? { deck } : search());
    },
    moveOn() {
      state.movingOn = true;
      actions.claim(false);
    },
    settle() {
      state.settles = true;
      render();
      searchAgain();
    },
    react: (emoji) => table.post({ type: "react", emoji }),
    addBot(level) {
      const bots = (/** @type {Room} */ { players }) => players.filter((player) => player?.bot).length;
      const before = bots(state.room);
      table.post({ type: "bot", level }, (now) => bots(now) > before);
    },
    claim: (off) => table.post({ type: "claim", game: state.room.game, off }),
    wait(waiting) {
      state.patient = waiting;
      render();
    },
    replace(substitute) {
      state.refusal = "";
      table.post({ type: "replace", game: state.room.game, with: substitute, level: "medium" });
    },
    keep: (kept) => table.post({ type: "keep", off: !kept }),
    choose({ deck, rows, cols }) {
      state.refusal = "";
      table.post({ type: "choose", game: state.room.game, deck, rows, cols });
    },
  };

  const view = stage(setting, actions, signal);
  function render() {
    if (signal.aborted) return;
    state.pace = watching && pace() === "tap" ? "longer" : pace(); // nobody stands by to tap a projector
    expire(state);
    state.seats = sockets.flatMap((socket, i) =>
      socket.seat !== null && playerOn(socket)?.id === players[i]?.id ? socket.seat : [],
    );
    if (view.render(state)) drawn(state);
  }

  /** @param {unknown} error @param {string} [sentence] */
  function fail(error, sentence = explain(error)) {
    table.close();
    stop.abort();
    const gone = error instanceof Refusal && ["room_not_found", "damaged"].includes(error.code);
    const again = () => (watching ? play(setting, [], watching) : setting.enter(room.code, true));
    visit.show(...trouble(sentence, gone ? undefined : again));
  }

  /** @param {number} i which of the page's sockets @param {Message} message */
  function hear(i, message) {
    if (message.type === "error") hearError(message);
    else if (message.type === "state") hearState(i, message);
    else if (message.type === "pong") hearPong();
    else if (i > 0) return;
    else if (message.type === "watchers") state.watchers = message.count;
    else if (message.type === "reaction") {
      state.reactions.set(message.seat, { emoji: message.emoji, until: performance.now() + 2500 });
      const meaning = reactions[message.emoji] ?? message.emoji;
      announce(t("common.label", { name: state.room.players[message.seat]?.name, text: meaning }));
    }
    render();
  }

  /** @param {number} i @param {StateMessage} message */
  function hearState(i, message) {
    // The TV shows the game that was listed. What comes next in its room may not be public.
    if (setting.tv && (message.room.game !== room.game || message.room.next)) return table.close();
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
    if (message.event.kind === "sync") resendFlips();
    if (room.class && players.length > 0) followClass();
  }

  /** A pupil goes on by way of the class if they asked to, lost their seat, or were waiting as the lesson ended. */
  function followClass() {
    const { phase, closed, players: seated } = state.room;
    if (phase === "over" && (state.movingOn || (closed && seated.includes(null) && !state.room.left)))
      actions.newOpponent();
    else if (!searching && !signal.aborted && playerOn(sockets[0])?.id !== players[0].id) findMatch(search());
  }

  /** The server's trouble is over once nothing waits for it, even if that changed no state. */
  function hearPong() {
    const settled = state.flips.length === 0 && sockets.every(({ live, outbox }) => live && outbox.length === 0);
    if (settled) state.troubled = null;
  }

  let resending = 0;
  /** @param {Message & {type: "error"}} error */
  function hearError(error) {
    const { code, command, step } = error;
    if (code === "unavailable") {
      state.troubled ??= performance.now();
      state.serverBusy = true;
    }
    if (step !== undefined && ["unavailable", "rate_limited", "stale_step"].includes(code)) {
      clearTimeout(resending); // a flip that had counted is settled by a state, and is not among those resent
      resending = setTimeout(resendFlips, 300);
    } else if (step !== undefined) state.flips = state.flips.filter((flip) => flip.step < step);
    else if (
      /rematch|replace|choose/.test(command ?? "") &&
      /rate_limited|store_full|bad_message|class_closed/.test(code)
    ) {
      state.refusal = code === "store_full" ? t("result.full") : Refusal.from(error).message;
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
      table.close();
      stop.abort();
      if (players[i].id !== me()?.id) {
        share(
          room.code,
          players.filter((_, other) => other !== i),
        ); // the rest go on without that guest
        go(`r/${room.code}`, true);
      } else if (!(await doubt(players[i]))) fail(Refusal.from({ code }));
    } else if (code === "room_full") {
      table.close();
      stop.abort();
      // On a slow link, the seat that a queue held can lapse before its player gets there.
      if (room.class || (setting.sent && room.matched && !state.connected)) findMatch(search());
      else play({ ...setting, room: state.room }, [], "full");
    } else {
      const own = {
        replaced: t("door.moved"),
        no_sockets: t("trouble.noSockets"),
        wrong_origin: t("trouble.wrongOrigin"),
      };
      fail(Refusal.from({ code }), own[/** @type {keyof typeof own} */ (code)]);
    }
  }

  let searching = false;
  /** Two who wait in different rooms meet only if one of them asks again. */
  async function searchAgain() {
    const waiting = () => !signal.aborted && state.room.matched && state.room.phase === "waiting";
    if (searching || !waiting() || players.length === 0 || !sockets[0].live) return;
    searching = true;
    const [found, queues] = await Promise.all(
      [api("match", { body: search(), token: players[0].token }), room.class ? null : api("queues")].map(
        (call) => call?.catch(() => null), // there is a next time
      ),
    );
    searching = false;
    if (!found || !waiting()) return void (room.class && followClass());
    state.assignment = found;
    state.elsewhere = setting.server.decks.find(({ id }) => id !== room.deck && queues?.decks.includes(id)) ?? null;
    if (found.code !== room.code) setting.enter(found.code, true);
    else if (state.seats.length === 0) sockets[0].reconnect();
  }

  let hurried = 0;
  function hurry() {
    const { deadline, turn, turnSeconds = 0 } = state.room;
    const mine = state.seats.includes(turn ?? -1);
    if (turnSeconds <= 15 || !deadline || hurried === deadline || !mine || (secondsLeft(state) ?? 99) >= 10) return;
    hurried = deadline;
    announce(t("room.hurry"));
  }

  if (players.length > 0) claim(room.code + players[0].id, signal);
  render();
  every(signal, room.class ? 2000 : 3000, searchAgain);
  every(signal, 100, () => {
    hurry();
    render();
  });
}
