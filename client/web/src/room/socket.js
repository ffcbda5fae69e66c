// One seat's, or one spectator's, connection. It reconnects by itself until it is closed or refused for good.
import { api, refused, root } from "../api.js";
import { every } from "../dom.js";

// A frozen node accepts a connection and never answers. A live one may wait 2 s on its store before it does.
const openWithin = 2000;
const answerWithin = 3500;
const pingAfter = 5000;
const pingAfterCommand = 1000;
const finalCodes = ["room_not_found", "room_full", "bad_token", "replaced", "damaged"];

export class Socket {
  /** @type {WebSocket | undefined} */
  #ws;
  #client = 1 + Math.floor(Math.random() * 0xfffffffe);
  #attempt = 0;
  #failures = 0;
  /** Attempts in a row on which no socket opened although the server answered a plain request. */
  #blocked = 0;
  #everOpened = false;
  #closed = false;
  #pinged = false;
  #timer = 0;
  /** True from the first state on the current socket. */
  live = false;
  /** @type {number | null} */
  seat = null;

  /**
   * @param {string} code
   * @param {string | null} token null to watch
   * @param {AbortSignal} signal
   * @param {{message: (message: Message) => void, dropped: () => void, refused: (code: string) => void}} on
   */
  constructor(code, token, signal, on) {
    this.code = code;
    this.token = token;
    this.on = on;
    // A phone drops its socket, or freezes it, while the page is out of sight.
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("pageshow", wake, { signal });
    signal.addEventListener("abort", () => this.close());
    let ticked = Date.now();
    every(signal, 1000, () => {
      if (Date.now() - ticked > 3000) wake(); // the device has slept
      ticked = Date.now();
    });
    if (!signal.aborted) this.#connect();
  }

  /** @param {object} command @returns {boolean} whether it went out */
  send(command) {
    if (!this.live) return false;
    this.#ws?.send(JSON.stringify(command));
    if (!this.#pinged) this.#after(pingAfterCommand, () => this.#ping());
    return true;
  }

  close() {
    this.#closed = true;
    this.#hangUp();
  }

  /** Joins afresh, for a seat that has to be taken again. */
  reconnect() {
    this.#hangUp();
    if (!this.#closed) this.#connect();
  }

  /** There is one timer: for the next attempt, the next ping, or the answer that is due. @param {number} ms @param {() => void} then */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  #wake() {
    if (this.live) this.#ping(pingAfterCommand + 500);
    else if (!this.#ws) this.reconnect();
  }

  #ping(within = answerWithin) {
    this.#pinged = true;
    this.#ws?.send('{"type":"ping"}');
    this.#after(within, () => this.#drop());
  }

  #connect() {
    const url = new URL(`api/v1/rooms/${this.code}/ws`, root);
    const ws = new WebSocket(url.href.replace(/^http/, "ws"));
    this.#ws = ws;
    this.#attempt++;
    // On a slow link every attempt would be cut short, so each failure earns the next more time.
    const patience = 1000 * Math.min(Math.max(this.#failures - 1, 0), 8);
    this.#after(openWithin + patience, () => this.#drop());
    ws.onopen = () => {
      this.#everOpened = true;
      const join = { type: "join", token: this.token, client: this.#client, attempt: this.#attempt };
      ws.send(JSON.stringify({ ...(this.token ? join : { type: "watch" }), watchers: true }));
      this.#after(answerWithin + patience, () => this.#drop());
    };
    ws.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    ws.onclose = ({ code }) => this.#drop(code === 1012);
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "error" && finalCodes.includes(message.code)) return this.#refuse(message.code);
    if (message.type === "welcome") this.seat = message.seat;
    if (message.type === "state") {
      this.live = true;
      this.#failures = 0;
    }
    this.#pinged = false;
    if (this.live) this.#after(pingAfter, () => this.#ping());
    this.on.message(message);
  }

  /** @param {string} code */
  #refuse(code) {
    this.close();
    this.on.refused(code);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#ws) {
      this.#ws.onopen = this.#ws.onmessage = this.#ws.onclose = null;
      this.#ws.close();
    }
    this.#ws = undefined;
    this.live = false;
  }

  /** @param {boolean} [restart] whether the node said to reconnect now */
  #drop(restart) {
    this.#hangUp();
    const backoff = Math.random() * Math.min(100 * 2 ** this.#failures, 4000);
    this.#after(restart && this.#failures === 0 ? 0 : backoff, () => this.#connect());
    this.#failures++;
    this.on.dropped();
    if (!this.#everOpened) this.#diagnose();
  }

  /** A browser isn't told why a socket failed. If plain requests get through all the while, a proxy is in the way. */
  async #diagnose() {
    try {
      await api(`rooms/${this.code}`);
      if (++this.#blocked >= 4 && !this.#everOpened && !this.#closed) this.#refuse("no_sockets");
    } catch (error) {
      this.#blocked = 0;
      if (refused(error, "room_not_found") && !this.#closed) this.#refuse("room_not_found");
    }
  }
}
