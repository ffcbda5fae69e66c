// One seat's, or one spectator's, connection. It reconnects by itself until it is closed or refused for good, and a
// command that is posted on it gets there in the end.

import { api, refused, root } from "../api.js";
import { every } from "../dom.js";
import { measured, roundTrip } from "../round-trip.js";
import { parse } from "../terms.js";

// A frozen node accepts a connection and never answers. A live one may wait 2.4 s on its store before it does.
// Opening takes up to four round trips: TCP, TLS and the upgrade.
const openWithin = () => 2000 + 5 * roundTrip();
const answerWithin = () => 2700 + 2 * roundTrip();
const pingAfterCommand = () => 400 + roundTrip();
/** Sooner for a player, who is waited for if their node freezes. */
const [pingPlayerAfter, pingAfter] = [2000, 5000];
const resendAfter = 300;
const finalCodes = ["room_not_found", "room_full", "bad_token", "replaced", "damaged"];

/**
 * @typedef {object} Letter A command that has not been answered.
 * @property {Command | Help} command
 * @property {(room: Room) => boolean} [moot] whether a state shows that it needn't be sent again
 * @property {"waiting" | "sent" | "failed"} status
 */

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} message
 * @property {() => void} dropped
 * @property {(code: string) => void} refused
 * @property {() => void} delivered is called when the outbox has emptied
 */

/** @param {string} code */
const dial = (code, query = "") =>
  new WebSocket(new URL(`api/v1/rooms/${code}/ws${query}`, root).href.replace(/^http/, "ws"));

/** Sockets that were opened ahead, by their rooms' codes. @type {Map<string, WebSocket>} */
const ahead = new Map();

/** Begins to open a room's socket, which saves a round trip while its player is still being registered. @param {string} code */
export function dialAhead(code) {
  ahead.set(code, dial(code)); // if it isn't used, the server closes it
}

export class Socket {
  /** @type {WebSocket | undefined} */
  _ws;
  _attempt = 0;
  _failures = 0;
  /** Attempts in a row on which no socket opened although the server answered a plain request. */
  _blocked = 0;
  _everOpened = false;
  _closed = false;
  _timer = 0;
  /** Ends the search for a node that is well. @type {(() => void) | undefined} */
  _stopLooking;
  /**
   * The pings that have no pong yet. Commands run in order, so a pong also says that the letter before its ping has.
   * @type {{at: number, letter?: Letter}[]}
   */
  _pings = [];
  /** @type {Letter[]} */
  outbox = [];
  /** True from the first state on the current socket. */
  live = false;

  /**
   * @param {string} code
   * @param {{token: string, client: number, wait: boolean} | null} player null to watch
   * @param {AbortSignal} signal
   * @param {Listener} on
   */
  constructor(code, player, signal, on) {
    this.code = code;
    this.player = player;
    this.on = on;
    // A phone drops its socket, or freezes it, while the page is out of sight.
    const wake = () => document.hidden || this._wake();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("pageshow", wake, { signal });
    // A browser may keep a page that has been left, frozen, for Back. Its socket would go on answering pings.
    addEventListener("pagehide", () => this._hangUp(), { signal });
    signal.addEventListener("abort", () => this.close());
    let ticked = Date.now();
    every(signal, 1000, () => {
      if (Date.now() - ticked > 3000) wake(); // the device has slept
      ticked = Date.now();
    });
    if (!signal.aborted) this._connect();
  }

  /** Sends a flip, if there is a socket. Its step says whether it counted, so resending is the caller's. @param {Command} command */
  send(command) {
    if (!this.live) return;
    this._ws?.send(JSON.stringify(command));
    if (this._pings.length === 0) this._after(pingAfterCommand(), () => this._ping());
  }

  /** Sends any other command, again and again until the server has taken or refused it. @param {Command | Help} command @param {Letter["moot"]} [moot] */
  post(command, moot) {
    if (this.outbox.some((letter) => JSON.stringify(letter.command) === JSON.stringify(command))) return;
    this.outbox.push({ command, moot, status: "waiting" });
    this._flush();
  }

  close() {
    this._closed = true;
    this._hangUp();
  }

  /** Joins afresh, for a seat that has to be taken again. */
  reconnect() {
    this._hangUp();
    if (!this._closed) this._connect();
  }

  _flush() {
    for (const letter of this.outbox) {
      if (!this.live || letter.status !== "waiting") continue;
      letter.status = "sent";
      this._ws?.send(JSON.stringify(letter.command));
      this._ping(letter);
    }
  }

  /** @param {(letter: Letter) => boolean} done */
  _settle(done) {
    const before = this.outbox.length;
    this.outbox = this.outbox.filter((letter) => !done(letter));
    if (before > 0 && this.outbox.length === 0) this.on.delivered();
  }

  /** There is one timer: for the next attempt, the next ping, or the answer that is due. @param {number} ms @param {() => void} then */
  _after(ms, then) {
    clearTimeout(this._timer);
    this._timer = setTimeout(then, ms);
  }

  _wake() {
    if (this.live) this._ping(undefined, 1500 + 2 * roundTrip());
    else if (!this._ws) this.reconnect();
  }

  /** @param {Letter} [letter] */
  _ping(letter, within = answerWithin()) {
    this._ws?.send('{"type":"ping"}');
    if (this._pings.push({ at: performance.now(), letter }) === 1) this._after(within, () => this._drop());
  }

  _connect() {
    const early = ahead.get(this.code);
    ahead.delete(this.code);
    const ws = early && early.readyState <= WebSocket.OPEN ? early : dial(this.code);
    this._ws = ws;
    this._attempt++;
    // The link may be slower than it was measured to be, so each failure earns the next attempt more time.
    const patience = 1000 * Math.min(Math.max(this._failures - 1, 0), 8);
    this._after(openWithin() + patience, () => this._drop());
    const greet = () => {
      this._everOpened = true;
      const hello = this.player ? { type: "join", ...this.player, attempt: this._attempt } : { type: "watch" };
      ws.send(JSON.stringify({ ...hello, watchers: true, health: true }));
      this._after(answerWithin() + patience, () => this._drop());
    };
    if (ws.readyState === WebSocket.OPEN) greet();
    else ws.onopen = greet;
    ws.onmessage = ({ data }) => this._hear(parse(data));
    ws.onclose = ({ code }) => this._drop(code === 1012);
  }

  /** @param {Message} message */
  _hear(message) {
    if (message.type === "error" && finalCodes.includes(message.code)) return this._refuse(message.code);
    if (message.type === "state") {
      this.live = true;
      this._failures = 0;
    }
    if (message.type === "error") this._hearError(message);
    if (message.type === "pong") this._hearPong();
    if (message.type === "health") this._lookElsewhere(!message.well);
    if (this._closed) return;
    if (this.live && this._pings.length > 0) this._after(answerWithin(), () => this._drop());
    else if (this.live) this._after(this.player ? pingPlayerAfter : pingAfter, () => this._ping());
    this.on.message(message);
    if (message.type !== "state") return;
    this._settle(({ moot }) => moot?.(message.room) ?? false);
    this._flush();
  }

  /** While this node has no Redis, its socket is kept until one opens on a node that has. @param {boolean} wanted */
  _lookElsewhere(wanted, tries = 0) {
    this._stopLooking?.();
    this._stopLooking = undefined;
    if (!wanted) return;
    const ws = dial(this.code, "?well");
    const again = () => this._lookElsewhere(true, tries + 1);
    let timer = setTimeout(again, openWithin());
    ws.onclose = () => {
      clearTimeout(timer);
      timer = setTimeout(again, (0.5 + Math.random()) * (tries < 10 ? 150 : 2000)); // by then it is most likely all of them
    };
    ws.onopen = () => {
      clearTimeout(timer);
      this._stopLooking = undefined;
      ahead.set(this.code, ws);
      this.reconnect();
    };
    this._stopLooking = () => {
      clearTimeout(timer);
      ws.onopen = ws.onclose = null;
      ws.close();
    };
  }

  /** @param {ErrorMessage} error */
  _hearError({ code, command }) {
    const [oldest] = this._pings;
    if (code === "unavailable") for (const ping of this._pings) ping.at = Number.NaN; // they wait for the store, not the link
    if (code === "unavailable" && oldest?.letter && oldest.letter.command.type === command)
      oldest.letter.status = "failed";
    if (command !== "ping") return;
    if (oldest?.letter) oldest.letter.status = "failed"; // the socket has said too much, so that was most likely refused too
    this._hearPong();
  }

  _hearPong() {
    const { at, letter } = this._pings.shift() ?? {};
    if (at) measured(performance.now() - at);
    if (letter?.status !== "failed") return this._settle((other) => other === letter);
    setTimeout(() => {
      if (letter.status === "failed") letter.status = "waiting";
      this._flush();
    }, resendAfter);
  }

  /** @param {string} code */
  _refuse(code) {
    this.close();
    this.on.refused(code);
  }

  _hangUp() {
    this._lookElsewhere(false);
    clearTimeout(this._timer);
    if (this._ws) {
      this._ws.onopen = this._ws.onmessage = this._ws.onclose = null;
      this._ws.close();
    }
    this._ws = undefined;
    this._pings = [];
    this.live = false;
    for (const letter of this.outbox) letter.status = "waiting";
  }

  /** @param {boolean} [restart] whether the node said to reconnect now */
  _drop(restart) {
    const wasLive = this.live;
    this._hangUp();
    const backoff = Math.random() * Math.min(100 * 2 ** this._failures, 4000);
    this._after(restart && this._failures === 0 ? 0 : backoff, () => this._connect());
    this._failures++;
    this.on.dropped();
    if (!wasLive) this._diagnose();
  }

  /**
   * A browser isn't told why a socket failed, so this asks. The answers also measure the link afresh. If they get
   * through all the while and no socket ever does, a proxy is in the way.
   */
  async _diagnose() {
    try {
      const { originRefused } = await api(`server?origin=${encodeURIComponent(location.origin)}`);
      if (this._everOpened || this._closed) return;
      await api(`rooms/${this.code}`);
      this._blocked++;
      if (this._everOpened || this._closed) return;
      if (this._blocked >= (originRefused ? 2 : 4)) this._refuse(originRefused ? "wrong_origin" : "no_sockets");
    } catch (error) {
      this._blocked = 0;
      if (refused(error, "room_not_found") && !this._closed) this._refuse("room_not_found");
    }
  }
}
