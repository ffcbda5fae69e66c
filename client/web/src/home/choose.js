// The sheets in which a room is kept, and its next cards are chosen. One has the home page's controls, and so they come with those.
import { api } from "../api.js";
import { h } from "../dom.js";
import { sheet } from "../frame.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";
import { cardsControl } from "./options.js";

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

  const cards = cardsControl(decks, { deck: coming.deck, grid: `${coming.rows}x${coming.cols}` });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    actions.choose(cards.read());
  };
  const dialog = sheet(
    t("keep.changeTitle"),
    h("form", { onsubmit }, cards.deck.field, cards.grid.field, h("button", { class: "primary" }, t("keep.choose"))),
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
