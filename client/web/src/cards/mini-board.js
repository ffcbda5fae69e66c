// A small board, which is only to be looked at.
import { h } from "../dom.js";
import { mini } from "./miniature.js";

/** It fits a box of 16 × 14 em. @param {{rows: number, cols: number}} grid @param {import("./miniature.js").Mini[]} cards */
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
