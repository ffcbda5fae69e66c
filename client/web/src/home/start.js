// The form that starts a game, on the home page and on a deck's: the cards, who with, and then one button.

import { framed } from "../api.js";
import { game as gameBundle } from "../bundles.js";
import { field, select } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { radios } from "../design/radios.js";
import { h, setText } from "../dom.js";
import { attempts, link, sheet } from "../frame.js";
import { asMe, begin, friendlyName, me, register } from "../identity.js";
import { callMe, nameField } from "../name.js";
import { enter } from "../room/enter.js";
import { share } from "../room/sharing.js";
import { kept } from "../storage.js";
import { levels } from "../terms.js";
import { sentences, t } from "../words.js";
import { kindControl } from "./kinds.js";
import { cardsControl, moreControl, shortcuts, upright } from "./options.js";
import { offerTable } from "./table.js";

const ways = /** @type {const} */ (["friend", "bot", "alone", "device", "anyone"]);

const wayNames = {
  friend: t("start.ways.friend"),
  bot: t("start.ways.bot"),
  alone: t("start.ways.alone"),
  device: t("start.ways.device"),
  anyone: t("start.ways.anyone"),
};
const hints = {
  friend: t("start.hints.friend"),
  alone: t("start.hints.alone"),
  device: t("start.hints.device"),
  anyone: t("start.hints.anyone"),
};

/** The grids that are in sight, and their cards. */
const usualSizes = { "2x3": 6, "3x4": 12, "4x5": 20, "5x6": 30 };

/** @typedef {(typeof ways)[number]} Way */

/** @returns {import("./options.js").Chosen} what the visitor chose last time */
export const lastChosen = () => kept.get("chosen") ?? {};

/** @param {Server} server @param {DeckSummary[]} decks @param {Way} [usual] for somebody who has never chosen */
export function starter(server, decks, usual) {
  const chosen = lastChosen();
  const name = nameField();
  const [cards, kind] = [cardsControl(decks, chosen, upright), kindControl(chosen.kind)];
  const level = select("level", t("options.allBots"), Object.entries(levels), chosen.level);
  const bots = shortcuts(level, "bot", t("start.level"), Object.entries(levels).slice(0, 3));
  const grid = { input: cards.grid.input, field: field(t("options.allSizes"), cards.grid.input) };
  const sizes = shortcuts(grid, "size", t("options.grid"), Object.entries(usualSizes));
  const more = moreControl(chosen, !server.private, [grid.field, level.field]);
  const who = radios(
    "way",
    t("start.with"),
    ways.map((way) => [way, [icon(way), wayNames[way]]]),
    chosen.way ?? usual,
  );
  const [hint, kindHint] = [h("p", { class: "hint" }), h("p", { class: "hint", "aria-live": "polite" })];
  const game = h("div", {}, h("div", { class: "halves" }, kind.field, sizes.field), kindHint);
  const table = h(
    "button",
    { type: "button", class: "as-table", onclick: () => offerTable(read()) },
    icon("tv"),
    t("start.table"),
  );
  const { alert, attempt } = attempts();
  const way = () => /** @type {Way} */ (who.value());
  /** @returns {Options} */
  const read = () => ({ ...cards.read(), ...kind.read(), ...more.read() });

  function suit() {
    const builtIn = server.decks.some(({ id }) => id === cards.summary().id);
    const seen = way() === "anyone" || (way() === "alone" && builtIn && !server.private);
    setText(hint, sentences(hints[/** @type {keyof typeof hints} */ (way())], seen && t("start.seen")));
    hint.hidden = way() === "bot";
    game.hidden = way() === "anyone";
    table.hidden = way() !== "friend" || framed;
    kind.suit(way() === "alone");
    setText(kindHint, kind.hint());
    more.suit(way(), [sizes.suit(!game.hidden), bots.suit(way() === "bot")]);
  }

  /** @param {{target: HTMLInputElement}} change */
  function onchange({ target }) {
    const value = target.type === "checkbox" ? target.checked : target.value;
    if (!["name", "pace"].includes(target.name)) kept.set("chosen", { ...lastChosen(), [target.name]: value });
    suit();
  }

  const onsubmit = attempt(async () => {
    const now = way();
    if (now === "device") return askNames(name.input.value, read());
    await callMe(name.input.value);
    if (now === "anyone") await (await gameBundle()).facesOf(cards.summary().id); // a seat would lapse while pictures came
    const bodies = {
      friend: read(),
      bot: { ...read(), seats: 2, bots: [level.input.value] },
      alone: { ...read(), seats: 1 },
      anyone: { deck: read().deck },
    };
    enter((await asMe(now === "anyone" ? "match" : "rooms", { body: bodies[now] })).code);
  });

  cards.deck.list.append(link("new-deck", [icon("plus"), t("start.newDeck")], "new-deck"));
  const element = h(
    "form",
    { class: "panel starter", onchange, onsubmit },
    decks.length > 1 && cards.deck.field,
    h("div", {}, who.field, bots.field, hint),
    game,
    more.element,
    h("div", { class: "halves" }, name.field, h("button", { class: "primary big" }, icon("play"), t("start.play"))),
    table,
    alert,
  );
  suit();
  return { element, name: name.input, read, deck: cards.summary };
}

/**
 * Those who share a device are players like any other, each with a socket of their own from this page.
 * @param {string} first @param {Options} options
 */
function askNames(first, options) {
  const { alert, attempt } = attempts();
  const names = [nameField(t("start.player", { n: 1 }), first)];
  const list = h("div", { class: "fields" }, names[0].field);
  const add = h("button", { type: "button", onclick: () => addPlayer().focus() }, t("start.add"));
  function addPlayer() {
    const name = nameField(t("start.player", { n: names.length + 1 }), friendlyName());
    names.push(name);
    list.append(name.field);
    add.hidden = names.length === 6;
    return name.input;
  }
  while (names.length < (options.seats ?? 2)) addPlayer();

  const onsubmit = attempt(async () => {
    const typed = names.map(({ input }) => input.value.trim() || friendlyName());
    const owner = me();
    const own = owner ? typed.indexOf(owner.name) : 0; // any other name is a guest's, in the first seat too
    const player = owner ?? (await begin(typed[0]));
    const players = await Promise.all(typed.map((name, seat) => (seat === own ? player : register(name))));
    const { code } = await asMe("rooms", { body: { ...options, seats: names.length } });
    share(code, players);
    enter(code);
  });
  const buttons = h("div", { class: "row" }, h("button", { class: "primary" }, t("start.play")), add);
  sheet(t("start.who"), h("form", { onsubmit }, list, buttons, alert));
}
