// Cards that are only to be looked at: one alone, and a fan of a deck's pictures.
import { h } from "../dom.js";
import { picture } from "./face.js";

/** @typedef {{emoji?: string, owner?: number | null} | null} Mini A card that is up, or null for one that is down. */

/** @param {Mini} card */
export const mini = (card) =>
  card
    ? h("span", { class: "mini", "data-seat": card.owner ?? undefined }, card.emoji && picture(card.emoji))
    : h("span", { class: "mini back" });

/** @param {string[]} [sample] of a deck that has pictures */
export const fan = (sample = ["A", "B", "C"]) =>
  h(
    "span",
    { class: "fan", "aria-hidden": "true" },
    [1, 2, 0].map((i) => mini({ emoji: sample[i] })),
  );
