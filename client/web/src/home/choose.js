// The sheets in which a room is kept, and its next game is chosen. One has the home page's controls, and so they come with those.
import { api } from "../api.js";
import { h, setText } from "../dom.js";
import { sheet } from "../frame.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";
import { kindControl } from "./kinds.js";
import { cardsControl, upright } from "./options.js";

let choosing = false;

/** @param {Server} server @param {Room} room @param {import("../room/step.js").Actions} actions */
export async function chooseCards(server, room, actions) {
  if (choosing) return;
  choosing = true;
  const coming = room.next ?? room;
  const my = await mine().catch(() => null); // the built-in ones will do
  const decks = [...server.decks, ...(my?.decks ?? [])];
  /** It may be another player's. @type {Deck | null} */
  const current = decks.some(({ id }) => id === coming.deck)
    ? null
    : await api(`decks/${coming.deck}`).catch(() => null);
  if (current) decks.push({ ...current, pairs: current.pairs.length });
  choosing = false;

  const { rows, cols } = coming;
  const grid = `${Math.min(rows, cols)}x${Math.max(rows, cols)}`;
  const cards = cardsControl(decks, { deck: coming.deck, grid }, () => (rows === cols ? upright() : rows > cols));
  const kind = kindControl(coming.open ? "open" : coming.team && "team");
  const hint = h("p", { class: "hint", "aria-live": "polite" }, kind.hint());
  kind.suit(room.players.length === 1);
  /** Until one is chosen they stay as they are, which may be both. @type {Rules} */
  let rules = {};
  kind.field.addEventListener("change", () => {
    rules = kind.read();
    setText(hint, kind.hint());
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    actions.choose({ ...cards.read(), ...rules });
  };
  const dialog = sheet(
    t("keep.changeTitle"),
    h(
      "form",
      { onsubmit },
      cards.deck.field,
      h("div", { class: "halves" }, kind.field, cards.grid.field),
      hint,
      h("button", { class: "primary" }, t("keep.choose")),
    ),
  );
}

/** @param {import("../room/step.js").Actions} actions */
export function offerToKeep(actions) {
  if (document.querySelector("dialog[open]")) return; // both taps of a double one have waited for this
  const onclick = () => {
    dialog.close();
    actions.keep(true);
  };
  const dialog = sheet(
    t("keep.keep"),
    h("p", {}, t("keep.how")),
    h("button", { class: "primary", onclick }, t("keep.keep")),
  );
}
