// Runs a room's page. It hands each tap and message to the step, carries out the effects, and draws the new state.

import { api, explain, Refusal } from "../api.js";
import { laterScript } from "../bundles.js";
import { announce, every } from "../dom.js";
import { go, pointIcon, showingProgress, trouble } from "../frame.js";
import { asMe, doubt, me } from "../identity.js";
import { pace } from "../preferences.js";
import { forget, thisTab } from "../storage.js";
import { setAttending } from "../way-back.js";
import { t } from "../words.js";
import { actions, botsIn } from "./actions.js";
import { narrate } from "./narrate.js";
import { share } from "./sharing.js";
import { stage } from "./stage.js";
import { newState } from "./state.js";
import { step } from "./step.js";
import { Table } from "./table.js";
import { claim } from "./tabs.js";

/** @typedef {import("./state.js").Setting} Setting */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./step.js").Happening} Happening */

/**
 * Shows a state, and keeps it up with the time and with the visitor's taps.
 * @param {Setting} setting @param {State} state @param {AbortSignal} signal
 * @param {Partial<import("./step.js").Shell>} shell an effect that it lacks is passed over
 */
export function run(setting, state, signal, shell) {
  const taps = Object.keys(actions).map((name) => [
    name,
    (/** @type {unknown[]} */ ...rest) => take(/** @type {Happening} */ ([name, ...rest])),
  ]);
  const view = stage(setting, Object.fromEntries(taps), signal);
  shell.narrate = (...change) => narrate(state, ...change);

  /** @param {Happening} event */
  function take(event) {
    if (signal.aborted) return;
    const next = step(state, performance.now(), event);
    state = next.state;
    for (const [name, ...rest] of next.effects) if (name in shell) /** @type {Function} */ (shell[name])(...rest);
    if (event[0] !== "drawn" && !signal.aborted && view.render(state)) take(["drawn"]);
  }
  const tick = () => take(["tick", pace()]);
  tick();
  every(signal, 100, tick);
  return { take, room: () => state.room };
}

const failures = { replaced: "door.moved", no_sockets: "trouble.noSockets", wrong_origin: "trouble.wrongOrigin" };

/**
 * @param {Setting} setting
 * @param {Identity[]} players those who play from this page: none to watch, several if they share the device
 * @param {State["watching"]} [watching]
 */
export function play(setting, players, watching) {
  const { visit, room, server } = setting;
  if (visit.signal.aborted) return;
  const stop = new AbortController();
  const { signal } = stop;
  visit.signal.addEventListener("abort", () => stop.abort());
  const table = new Table(room.code, players, players.length === 1 && !room.class, {
    message(i, message) {
      if (message.type === "error") message.message = Refusal.from(message).message; // in the page's language
      if (message.type === "state") pointIcon(message.room);
      page.take(["heard", i, message, table.sockets.every(({ outbox }) => outbox.length === 0)]);
    },
    dropped: (i) => page.take(["dropped", i]),
    refused: (i, code) => page.take(["refused", i, code]),
  });
  signal.addEventListener("abort", () => table.release());
  let resending = 0;

  function end() {
    table.close();
    stop.abort();
  }

  /** @param {string} code */
  function fail(code) {
    end();
    const own = failures[/** @type {keyof typeof failures} */ (code)];
    const again = () => (watching ? play(setting, [], watching) : setting.enter(room.code, true));
    const gone = code === "room_not_found" || code === "damaged";
    visit.show(...trouble(own ? t(own) : Refusal.from({ code }).message, gone ? undefined : again));
  }

  /** A class's own page finds a pupil's next game, and says why if there is none. @param {Search} body */
  function findMatch(body) {
    stop.abort();
    if (room.class) {
      setAttending(room.class, true);
      return go(`c/${room.class}`, true);
    }
    showingProgress(asMe("match", { body })).then(
      ({ code }) => visit.signal.aborted || setting.enter(code, true),
      (error) => visit.show(...trouble(explain(error), () => findMatch(body))),
    );
  }

  /** @type {Omit<import("./step.js").Shell, "narrate">} */
  const shell = {
    announce,
    fail,
    findMatch,
    go,
    flip: (i, flip) => table.sockets[i].send({ type: "flip", ...flip }),
    resendSoon() {
      clearTimeout(resending);
      resending = setTimeout(() => page.take(["resend"]), 300);
    },
    post: (command, bots = Infinity) => table.post(command, (now) => botsIn(now) > bots),
    postForEach(command) {
      for (const socket of table.sockets) socket.post(command);
    },
    rejoin: () => table.sockets[0].reconnect(),
    leave() {
      table.post(players.length > 1 ? { type: "leave", together: true } : { type: "leave" });
      forget("rooms", room.code);
      stop.abort();
    },
    hangUp: () => table.close(),
    enter: (code) => setting.enter(code, true),
    async search(body) {
      const [found, queues] = await Promise.all(
        [api("match", { body, token: players[0].token }), room.class ? null : api("queues")].map(
          (call) => call?.catch(() => null), // there is a next time
        ),
      );
      page.take([
        "found",
        found,
        server.decks.find(({ id }) => id !== room.deck && queues?.decks.includes(id)) ?? null,
      ]);
    },
    judge: (game) =>
      api(`games/${game}`)
        .then(async (review) =>
          page.take(["judged", game, await (await laterScript()).judge(review, room, players[0])]),
        )
        .catch(() => {}), // the result stands without it
    watch() {
      end();
      play({ ...setting, room: page.room() }, [], "full");
    },
    knock() {
      end();
      setting.knock?.();
    },
    async tokenEnded(i) {
      end();
      if (players[i].id === me()?.id) return (await doubt(players[i])) || fail("bad_token");
      share(
        room.code,
        players.filter((_, other) => other !== i),
      ); // the rest go on without that guest
      go(`r/${room.code}`, true);
    },
    rememberMiss: (miss) => thisTab.set("miss", miss),
  };

  const ids = players.map(({ id }) => id);
  const page = run(setting, newState(setting, ids, watching, thisTab.get("miss"), performance.now()), signal, shell);
  if (players.length > 0) claim(room.code + ids[0], signal);
  if (room.class && players.length > 0)
    laterScript().then(
      ({ awaitLesson }) => awaitLesson(page.room, signal),
      () => {},
    ); // they have a button too
  every(signal, room.class ? 2000 : 3000, () => page.take(["searchAgain"]));
}
