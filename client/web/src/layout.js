// The layout of the pages round the game, which nobody needs on their way into one.
import { framed } from "./api.js";
import { icon } from "./design/page-icons.js";
import { h } from "./dom.js";
import { footer, heading, link, logo } from "./frame.js";
import { me } from "./identity.js";
import { wayBack } from "./way-back.js";
import { t } from "./words.js";

/** It says who the page acts as. @param {Child} [shared] links to what all players share */
export function topBar(shared) {
  const nav = h("nav", {}, shared, !framed && link("me", [icon("alone"), t("me.title")]));
  const player = me();
  const who = player && h("small", { class: "acting" }, t("me.playingAs", { name: player.name }));
  return h("header", { class: "bar" }, logo(), nav, who, wayBack());
}

/** @param {string} title @param {Child[]} content */
export const page = (title, ...content) => [topBar(), h("main", { class: "page" }, heading(title), content), footer()];

/** Stacks of panels, side by side where there is room. @param {Child[][]} stacks */
export const columns = (...stacks) =>
  h(
    "div",
    { class: "columns" },
    stacks.map((stack) => h("div", { class: "stack" }, stack)),
  );

/** A section with a heading. @param {string} title @param {Child[]} content */
export const panel = (title, ...content) => h("section", { class: "panel" }, h("h2", {}, title), content);
