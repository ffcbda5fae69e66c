// The sockets that one page has in a room: one for each player at the device, or one to watch. A table outlives its
// page for as long as a command has not got there, and the browser remembers a resignation or a leave until it has.
import { api, refused } from "../api.js";
import { forget, recall, remember } from "../storage.js";
import { Socket } from "./socket.js";
import { claimedElsewhere } from "./tabs.js";

/** @typedef {{id: string, players: Identity[], commands: (Command | Help)[]}} Unsent is for the room whose code is id. */

/**
 * @typedef {object} Listener Each is told which of the table's sockets it is about.
 * @property {(i: number, message: Message) => void} message
 * @property {(i: number) => void} dropped
 * @property {(i: number, code: string) => void} refused
 */

/** The open tables, by their rooms' codes. @type {Map<string, Table>} */
const tables = new Map();

export class Table {
  /** The first is the one whose states are shown, and that commands go by. @type {Socket[]} */
  sockets = [];
  /** Tells the server that all these sockets are one device's. */
  _client = 1 + Math.floor(Math.random() * 0xfffffffe);
  _stop = new AbortController();
  /** A command for the whole device waits here until all its players have joined. @type {(Command | Help)[] | null} */
  _held = [];
  /** It is null once the page has gone. @type {Listener | null} */
  _on;

  /**
   * @param {string} code @param {Identity[]} players none to watch
   * @param {boolean} wait for the next game, if only that has a seat @param {Listener | null} on
   */
  constructor(code, players, wait, on) {
    this.wait = wait;
    this.code = code;
    this.players = players;
    this._on = on;
    this.connect(0);
    if (players.length === 0) return;
    tables.get(code)?.close();
    tables.set(code, this);
    // Whoever has come back to the room no longer wants to leave it.
    const unsent = recall("unsent").find(({ id, players: [first] }) => id === code && first.id === players[0].id);
    if (unsent) forget("unsent", code);
    for (const command of unsent?.commands ?? []) if (!on || command.type !== "leave") this.post(command);
  }

  /** @param {number} i */
  connect(i) {
    const player = this.players[i] && { token: this.players[i].token, client: this._client, wait: this.wait };
    this.sockets[i] = new Socket(this.code, player ?? null, this._stop.signal, {
      message: (message) => {
        if (message.type === "state") this._joined(i);
        this._on?.message(i, message);
      },
      dropped: () => this._on?.dropped(i),
      refused: (code) => {
        this._forget();
        if (this._on) this._on.refused(i, code);
        else this.close();
      },
      delivered: () => {
        if (i === 0 && !this._held?.length) this._forget();
        if (!this._on) this.release();
      },
    });
  }

  /** The players join one by one, so that they sit in order. @param {number} i */
  _joined(i) {
    if (i < this.sockets.length - 1) return;
    if (i + 1 < this.players.length) return this.connect(i + 1);
    const held = this._held ?? [];
    this._held = null;
    for (const command of held) this.sockets[0].post(command);
  }

  /** @param {Command | Help} command @param {(room: Room) => boolean} [moot] whether a state shows that it has been done */
  post(command, moot) {
    if (this._held) this._held.push(command);
    else this.sockets[0].post(command, moot);
    const commands = this._pending().filter(({ type }) => type === "leave" || type === "resign");
    if (commands.length > 0) remember("unsent", { id: this.code, players: this.players, commands });
  }

  _pending() {
    return [...(this._held ?? []), ...this.sockets.flatMap(({ outbox }) => outbox.map(({ command }) => command))];
  }

  _forget() {
    if (tables.get(this.code) === this) forget("unsent", this.code);
  }

  /** The page has gone. The table closes once its commands have got there. */
  release() {
    this._on = null;
    if (this._pending().every(({ type }) => type === "react")) this.close();
  }

  close() {
    this._stop.abort();
    if (tables.get(this.code) === this) tables.delete(this.code);
  }
}

/** Sends what an earlier visit could not. */
export async function deliverUnsent() {
  for (const { id, players } of /** @type {Unsent[]} */ (recall("unsent"))) {
    if (tables.has(id) || (await claimedElsewhere(id + players[0].id))) continue;
    /** @type {Room | null | undefined} */
    const room = await api(`rooms/${id}`).catch((error) => (refused(error, "room_not_found") ? null : undefined));
    if (room === undefined || tables.has(id)) continue; // the next visit tries again
    if (room?.players.some((player) => player?.id === players[0].id)) new Table(id, players, false, null);
    else forget("unsent", id);
  }
}
