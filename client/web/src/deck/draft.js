// A deck that is being made. The device keeps it, and its steps, after every change until it has been saved.
import { kept } from "../storage.js";
import { begin, step } from "./history.js";
import { newRow } from "./rows.js";

/** @typedef {import("./history.js").Work} Work */
/** @typedef {import("./history.js").History} History */

/** How many the device keeps. */
const maxDrafts = 20;

/** Photos go on arriving after the visitor has gone to another page, so a draft outlives its page. @type {Map<string, Draft>} */
const open = new Map();

export class Draft {
  /** What is in the box for lists, and hasn't been added. */
  typed = "";
  /** Lists that have left the box, and that the server hasn't read yet. @type {string[]} */
  unread = [];
  /** A save that has had no answer. @type {{key: string, deck: import("./save.js").NewDeck, replaces?: string} | undefined} */
  sent;
  /** Whether the device has it. */
  begun = false;
  /** What the last step did, if that needs saying, and what a step would have to be to join it. */
  last = { said: "", kind: "" };
  /** Pictures that the server no longer has. @type {Set<string>} */
  lost = new Set();
  /** Photos that are on their way. */
  photos = { done: 0, all: 0, queue: Promise.resolve() };
  /** What is said of the files that couldn't be added. @type {string[]} */
  failures = [];
  /** Is told of each change. @type {() => void} */
  changed = () => {};

  /** @param {string} path @param {Work} fresh is used unless the device has a draft for that page */
  constructor(path, fresh) {
    this.key = `draft.${path}`;
    this.history = begin(fresh);
    this.reread();
    for (const text of this.unread) this.giveBack(text);
    this.unread = [];
  }

  /** @param {string} path @param {Work} fresh */
  static open(path, fresh) {
    const busy = open.get(path);
    const draft = busy && busy.photos.all > 0 ? busy : new Draft(path, fresh);
    open.set(path, draft);
    return draft;
  }

  /** The pages for which the device has one, the latest first. @returns {string[]} */
  static paths() {
    return keys().flatMap((key) => (kept.get(key) ? key.replace("draft.", "") : []));
  }

  get work() {
    return this.history.work;
  }

  /** @param {Partial<Work>} change @param {Partial<Draft["last"]>} [how] */
  step(change, { said = "", kind = "" } = {}) {
    const joins = kind !== "" && kind === this.last.kind;
    this.history = step(this.history, change, joins);
    this.last = { said, kind };
    this.keep();
  }

  /** @param {(history: History) => History} move such as undo @param {string} [said] */
  move(move, said = "") {
    this.history = move(this.history);
    this.last = { said, kind: "" };
    this.keep();
  }

  /** Puts a list that wasn't added into the box. @param {string} text */
  giveBack(text) {
    this.typed = this.typed.trim() ? `${text.trimEnd()}\n${this.typed}` : text;
  }

  /** @param {string} failure */
  fail(failure) {
    this.failures.push(failure);
    this.changed();
  }

  keep() {
    const all = [this.key, ...keys().filter((key) => key !== this.key)];
    for (const oldest of all.splice(maxDrafts)) drop(oldest);
    kept.set("drafts", all);
    kept.set(this.key, { ...this.history, typed: this.typed, unread: this.unread, sent: this.sent });
    this.begun = true;
    this.changed();
  }

  /** Takes over what the device has, to which another tab may have added. @returns {boolean} whether it has any */
  reread() {
    const stored = kept.get(this.key);
    if (!stored) return false;
    const { typed, unread = [], sent, ...history } = stored.source ? upgraded(stored, this.work.base) : stored;
    if (JSON.stringify(history) !== JSON.stringify(this.history)) {
      Object.assign(this, { history, last: { said: "", kind: "" } });
    }
    Object.assign(this, { typed, unread, sent, begun: true });
    return true;
  }

  /** Becomes another page's. @param {string} path */
  moveTo(path) {
    drop(this.key);
    this.key = `draft.${path}`;
    this.keep();
  }

  discard() {
    this.begun = false;
    drop(this.key);
  }
}

/**
 * The first format has no steps, and its list's text as a source beside the rows.
 * @param {Work & {source: {text: string, read?: object, unread?: boolean}}} stored @param {string} [base]
 */
function upgraded({ name, languages, rows, source }, base) {
  const own = rows.map(({ sides, leftOut }) => ({ ...newRow(sides), leftOut }));
  return { ...begin({ name, languages, rows: own, base }), typed: source.read && !source.unread ? "" : source.text };
}

/** @returns {string[]} */
const keys = () => kept.get("drafts") ?? [];

/** @param {string} key */
function drop(key) {
  kept.set(key, null);
  kept.set(`${key}.file`, null); // of the first format
  kept.set(
    "drafts",
    keys().filter((other) => other !== key),
  );
}

/** For somebody who leaves the device to others. */
export function forgetDrafts() {
  for (const key of keys()) drop(key);
}
