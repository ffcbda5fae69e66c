// The offer to keep a room, and the choice of its next game.
import { home } from "../bundles.js";
import { h } from "../dom.js";
import { sheet, showingProgress } from "../frame.js";
import { sentences, t } from "../words.js";

/** @typedef {import("./step.js").Actions} Actions */

/** Its sheet comes with the home page. @param {string} label @param {(sheets: typeof import("../home.js")) => unknown} open */
function sheetButton(label, open) {
  const onclick = () =>
    showingProgress(home().then(open)).catch(() => {
      sheet(t("trouble.title"), h("p", {}, t("errors.unavailable")));
    });
  return h("button", { onclick }, label);
}

/** @param {Room} room @param {Actions} actions */
export const keepButton = ({ kept, matched }, actions) =>
  !kept && !matched && sheetButton(t("keep.keep"), ({ offerToKeep }) => offerToKeep(actions));

/** @param {Server} server @param {Room} room @param {Actions} actions */
export const cardsButton = (server, room, actions) =>
  room.phase !== "playing" &&
  !room.matched &&
  sheetButton(t("keep.change"), ({ chooseCards }) => chooseCards(server, room, actions));

/** For the menu. @param {Server} server @param {Room} room @param {Actions} actions @param {() => void} close the menu */
export function keepingRow(server, room, actions, close) {
  const stop = room.kept && h("button", { onclick: () => actions.keep(false) }, t("keep.stop"));
  return (
    !room.matched &&
    h("div", { class: "row", onclick: close }, cardsButton(server, room, actions), keepButton(room, actions), stop)
  );
}

/** How a game differs from the usual one, or nothing. @param {Rules} rules */
export const rulesNews = ({ team, open }) => sentences(open && t("kinds.openHow"), team && t("kinds.teamHow"));

/** @param {Server} server @param {Room} room */
export function keepNews({ decks }, { kept, next }) {
  const deck = decks.find(({ id }) => id === next?.deck)?.name;
  if (next) return sentences(t(deck ? "keep.next" : "keep.nextOwn", { ...next, deck }), rulesNews(next));
  return kept ? t("keep.kept") : "";
}
