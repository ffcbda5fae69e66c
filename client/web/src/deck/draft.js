// A deck that is being made. The device keeps it after every change, until it has been saved.
import { kept } from "../storage.js";

/**
 * @typedef {object} Source The list that is being read.
 * @property {string} text
 * @property {string} [file] its name, if it is a file and not the text
 * @property {import("./reading.js").Chosen} [chosen]
 * @property {Partial<ReadList>} [read] what the server made of it, without the pairs
 * @property {boolean} [unread] whether it has changed since
 * @property {string[]} removed the rows that were taken out by hand
 */

/** @typedef {{name: string, languages: string[], rows: import("./rows.js").Row[], source: Source}} Work */

/** How many the device keeps. */
const maxDrafts = 20;

/** Photos go on arriving after the visitor has gone to another page, so a draft outlives its page. @type {Map<string, Draft>} */
const open = new Map();

/** @returns {Source} */
export const noSource = () => ({ text: "", removed: [] });

export class Draft {
  /** Pictures that the server no longer has. @type {Set<string>} */
  lost = new Set();
  /** Photos that are on their way, and what has been said of those that failed. */
  photos = { done: 0, all: 0, failures: /** @type {string[]} */ ([]), queue: Promise.resolve() };
  /** Is told of each change, and whether rows have come or gone. @type {(rows?: boolean) => void} */
  changed = () => {};

  /** @param {string} key @param {Work} fresh is used unless the device has a draft by that key */
  constructor(key, fresh) {
    this.key = `draft.${key}`;
    /** @type {Work} */
    this.work = kept.get(this.key) ?? fresh;
  }

  /** @param {string} key @param {Work} fresh */
  static open(key, fresh) {
    const busy = open.get(key);
    const draft = busy && busy.photos.all > 0 ? busy : new Draft(key, fresh);
    open.set(key, draft);
    return draft;
  }

  /** @param {string} key */
  static exists(key) {
    return kept.get(`draft.${key}`) !== null;
  }

  /** Whether it has anything that hasn't been saved. */
  get begun() {
    return kept.get(this.key) !== null;
  }

  /** @param {boolean} [rows] whether some have come or gone */
  keep(rows) {
    const keys = [this.key, ...(kept.get("drafts") ?? []).filter((/** @type {string} */ key) => key !== this.key)];
    for (const oldest of keys.splice(maxDrafts)) drop(oldest);
    kept.set("drafts", keys);
    kept.set(this.key, this.work);
    this.changed(rows);
  }

  /** Takes over what another tab has done to it. */
  reread() {
    this.work = kept.get(this.key) ?? this.work;
  }

  discard() {
    drop(this.key);
  }

  /** A list's file, a character for each byte. @returns {string} */
  get file() {
    return kept.get(`${this.key}.file`) ?? "";
  }

  set file(bytes) {
    kept.set(`${this.key}.file`, bytes || null);
  }
}

/** @param {string} key */
function drop(key) {
  kept.set(key, null);
  kept.set(`${key}.file`, null);
}

/** For somebody who leaves the device to others. */
export function forgetDrafts() {
  for (const key of kept.get("drafts") ?? []) drop(key);
}
