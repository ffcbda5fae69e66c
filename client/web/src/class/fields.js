// The fields that make a class, and change one.

import { refused, server } from "../api.js";
import { fetchLatest } from "../deck/latest.js";
import { field } from "../design/fields.js";
import { radios } from "../design/radios.js";
import { h, setText } from "../dom.js";
import { cardsControl } from "../home/options.js";
import { t } from "../words.js";

/** @param {string} [value] */
export function classNameField(value) {
  const input = h("input", {
    name: "class",
    value,
    dir: "auto",
    autocomplete: "off",
    placeholder: t("class.nameExample"),
  });
  return { input, field: field(t("class.name"), input) };
}

/** A deck as it is now, after any edits. @param {string} id @returns {Promise<Deck | null>} null if it has been deleted */
export async function latestDeck(id) {
  try {
    return await fetchLatest(id);
  } catch (error) {
    if (!refused(error, "deck_not_found")) throw error;
    return null;
  }
}

/** The built-in decks and the teacher's own, to choose from. @param {Mine | null} my @param {Deck | null} deck is chosen at first, whoever's it is @param {string} [grid] */
export async function cardsField(my, deck, grid) {
  const decks = [...(await server()).decks, ...(my?.decks ?? [])];
  if (deck && !decks.some(({ id }) => id === deck.id)) decks.push({ ...deck, pairs: deck.pairs.length });
  return cardsControl(decks, { deck: deck?.id, grid });
}

/** @type {Record<string, string>} */
const liesHow = { open: t("class.liesHow.open"), both: t("class.liesHow.both"), memory: t("class.liesHow.memory") };

/**
 * How the cards lie. Until she chooses, that follows the deck: as they lay in the last lesson if it was that one's, and
 * otherwise face up if it has something to know.
 * @param {ReturnType<typeof radios>} decks @param {() => boolean} homework @param {Deck | null} deck the first that is chosen
 * @param {Class | null} last @param {string} [chosen]
 */
export function lieField(decks, homework, deck, last, chosen) {
  const lies = radios("lie", t("class.lie"), [
    ["open", t("kinds.open")],
    ["both", t("class.lies.both")],
    ["memory", t("class.lies.memory")],
  ]);
  const hint = h("p", { class: "hint", "aria-live": "polite" });
  function usual() {
    if (last && decks.value() === last.deck) return last.thenMemory ? "both" : last.open ? "open" : "memory";
    return deck?.pairs.some(([one, other]) => one !== other) ? "open" : "memory";
  }
  function suit() {
    const wanted = chosen ?? usual();
    const lie = wanted === "both" && !homework() ? "open" : wanted;
    for (const input of lies.list.querySelectorAll("input")) {
      input.checked = input.value === lie;
      /** @type {HTMLElement} */ (input.parentElement).hidden = input.value === "both" && !homework();
    }
    setText(hint, liesHow[lie]);
  }
  lies.field.addEventListener("input", () => {
    chosen = lies.value();
    suit();
  });
  decks.field.addEventListener("change", async () => {
    const id = decks.value();
    const now = await latestDeck(id).catch(() => null); // she can still choose
    if (id === decks.value()) deck = now;
    suit();
  });
  suit();
  return {
    element: h("div", {}, lies.field, hint),
    suit,
    chosen: () => chosen,
    read: () => ({ open: lies.value() !== "memory", thenMemory: lies.value() === "both" }),
  };
}

/** @param {Date} day @param {number} later in days @returns {Date} that day's beginning, by the device's clock */
const midnight = (day, later) => new Date(day.getFullYear(), day.getMonth(), day.getDate() + later);

/** As a date field has it. @param {Date} day */
const typed = (day) => new Date(day.getTime() - day.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The last day of homework. It is in a week, unless one is given that hasn't passed. @param {number} [until] */
export function lastDayField(until = 0) {
  const today = new Date();
  const value = typed(until > today.getTime() ? new Date(until - 1) : midnight(today, 7));
  const input = h("input", { type: "date", name: "until", value, min: typed(today), max: typed(midnight(today, 363)) });
  return {
    input,
    field: field(t("class.until"), input),
    /** @returns {number} its end, or 0 if the field is empty */
    read: () => (input.value ? midnight(new Date(`${input.value}T12:00`), 1).getTime() : 0),
  };
}
