// What the browser remembers. Where storage is blocked, the tab's history stands in: that survives a reload.

/** @param {"localStorage" | "sessionStorage"} kind */
function open(kind) {
  try {
    window[kind].setItem("flipside", "");
    window[kind].removeItem("flipside");
    return window[kind];
  } catch {
    return null;
  }
}

/** @type {Record<string, string>} */
export const fallback = { ...history.state };

/** @param {Storage | null} storage @param {string} prefix */
function shelf(storage, prefix) {
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return JSON.parse(fallback[prefix + key] ?? storage?.getItem(prefix + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        if (!storage) throw new Error("blocked");
        if (value === null) storage.removeItem(prefix + key);
        else storage.setItem(prefix + key, JSON.stringify(value));
        delete fallback[prefix + key];
      } catch {
        fallback[prefix + key] = JSON.stringify(value);
        history.replaceState(fallback, "");
      }
    },
  };
}

/**
 * "rooms" are those whose players share this device, with their tokens. "decks" and "classes" are only read: the release
 * that had no lists on the server left them.
 * @typedef {"rooms" | "decks" | "classes" | "unsent"} List
 */

const local = open("localStorage");
export const blocked = !local;
export const kept = shelf(local, "flipside.");
export const thisTab = shelf(open("sessionStorage"), "flipside.tab.");

/**
 * Puts something at the top of a list of the device's own.
 * @template {{id: string}} Item
 * @param {List} list @param {Item} item
 */
export function remember(list, item) {
  kept.set(list, [item, ...recall(list).filter(({ id }) => id !== item.id)].slice(0, 100));
}

/** @param {List} list @param {string} unwanted its id */
export function forget(list, unwanted) {
  kept.set(
    list,
    recall(list).filter(({ id }) => id !== unwanted),
  );
}

/** @param {List} list @returns {any[]} */
export function recall(list) {
  return kept.get(list) ?? [];
}
