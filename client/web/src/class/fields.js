// The fields that make a class, and change one.

import { refused, server } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { field } from "../design/fields.js";
import { h } from "../dom.js";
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
    const deck = await fetchDeck(id);
    return deck.latest ? await fetchDeck(deck.latest) : deck;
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
