// Says things in the page's language. The messages are in internal/language, one file a language.
//
// The server bundles the modules for each language, with every message in the place of its key. So a key is always
// written out whole, and a page loads only the messages that it can say.

/** A text with {{parameters}}, or one for each plural form of {{count}}. @typedef {string | Record<string, string>} Wording */

/** Stands in for the bundling where modules run as they are, in tests. @type {Map<string, any>} */
export const unbundled = new Map();

export const language = globalThis.document?.documentElement.lang ?? "en";
const rightToLeft = globalThis.document?.dir === "rtl";

/** The messages' own spelling. Dates and numbers follow the device's region instead, if it has the same language. */
const spelling = language === "en" ? "en-GB" : language;
const device = globalThis.document ? navigator.language : "";
export const locale = device.split("-")[0] === language.split("-")[0] ? device : spelling;

/** The rules for Brazil count 0 as one, and nobody there says "0 par". */
const counting = language === "pt" ? "pt-PT" : language;
const [plurals, numbers] = [new Intl.PluralRules(counting), new Intl.NumberFormat(locale)];

/** @param {number} n */
export const number = (n) => numbers.format(n);

/** Keeps text of the other direction from reordering the sentence round it. @param {string} text */
const apart = (text) =>
  (rightToLeft ? /\p{L}/u : /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/).test(text) ? `\u2068${text}\u2069` : text;

/** Where a line's direction is guessed from its first letter, a name at its start mustn't decide that. @param {string} text */
const directed = (text) => (rightToLeft ? text.replace(/^\u2068/, "\u200f$&") : text);

/** @param {Wording} key @param {Record<string, unknown>} [parameters] @returns {string} */
export function t(key, parameters = {}) {
  /** @type {Wording} */
  const message = unbundled.get(/** @type {string} */ (key)) ?? key;
  const text =
    typeof message === "string" ? message : (message[plurals.select(Number(parameters.count))] ?? message.other);
  const filled = text.replace(/{{(\w+)}}/g, (_, name) => {
    const value = parameters[name];
    return typeof value === "number" ? number(value) : apart(String(value));
  });
  return directed(filled);
}

/** All of a section's messages by their names, for what the server names. @param {string} key that ends in ".*" @returns {Record<string, Wording>} */
export const section = (key) => unbundled.get(key) ?? key;

/** @param {string[]} items */
export const list = (items) => directed(new Intl.ListFormat(spelling).format(items.map(apart)));

/** The parameters of a message about one person or several. @param {string[]} names */
export const namesOf = (names) => ({ names: list(names), count: names.length });

/** Sets whole sentences one after another. A full-width stop has its space built in. @param {unknown[]} parts */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？：]) /g, "$1");
