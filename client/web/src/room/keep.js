// A room that is kept: the offer to keep one, and its choice of cards between games.
import { api } from "../api.js";
import { h } from "../dom.js";
import { sheet, showingProgress } from "../frame.js";
import { cardsControl } from "../home/options.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";

/** @typedef {import("./play.js").Actions} Actions */

/** The next thing to do about keeping a room, if there is one. @param {Server} server @param {Room} room @param {Actions} actions */
export function keepButton(server, room, actions) {
  if (!room.kept) return !room.matched && h("button", { onclick: () => offerToKeep(actions) }, t("keep.keep"));
  const onclick = () => showingProgress(chooseCards(server, room, actions));
  return room.phase !== "playing" && h("button", { onclick }, t("keep.change"));
}

/** For the menu. @param {Server} server @param {Room} room @param {Actions} actions @param {() => void} close the menu */
export function keepingRow(server, room, actions, close) {
  const stop = room.kept && h("button", { onclick: () => actions.keep(false) }, t("keep.stop"));
  return !room.matched && h("div", { class: "row", onclick: close }, keepButton(server, room, actions), stop);
}

/** @param {Server} server @param {Room} room */
export function keepNews({ decks }, { kept, next }) {
  const deck = decks.find(({ id }) => id === next?.deck)?.name;
  if (next) return t(deck ? "keep.next" : "keep.nextOwn", { ...next, deck });
  return kept ? t("keep.kept") : "";
}

/** @param {Actions} actions */
function offerToKeep(actions) {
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

let choosing = false;

/** @param {Server} server @param {Room} room @param {Actions} actions */
async function chooseCards(server, room, actions) {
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
