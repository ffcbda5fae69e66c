// Cards that are only to be looked at: a small board, and a fan of a deck's pictures.
import { h } from "../dom.js";
import { picture } from "./face.js";

/** @typedef {{emoji?: string, owner?: number | null} | null} Mini A card that is up, or null for one that is down. */

/** @param {Mini} card */
const mini = (card) =>
  card
    ? h("span", { class: "mini", "data-seat": card.owner ?? undefined }, card.emoji && picture(card.emoji))
    : h("span", { class: "mini back" });

/** It fits a box of 16 × 14 em. @param {{rows: number, cols: number}} grid @param {Mini[]} cards */
export const miniBoard = ({ rows, cols }, cards) =>
  h(
    "span",
    {
      class: "mini-board",
      dir: "ltr",
      "aria-hidden": "true",
      "--cols": cols,
      "--size": `${Math.min(14 / cols, 10 / rows)}em`,
    },
    cards.map(mini),
  );

/** @param {string[]} [sample] of a deck that has pictures */
export const fan = (sample = ["A", "B", "C"]) =>
  h(
    "span",
    { class: "fan", "aria-hidden": "true" },
    [1, 2, 0].map((i) => mini({ emoji: sample[i] })),
  );
