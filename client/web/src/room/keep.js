// A room that is kept: the offer to keep one, and its choice of cards between games.
import { home } from "../bundles.js";
import { h } from "../dom.js";
import { sheet, showingProgress } from "../frame.js";
import { t } from "../words.js";

/** @typedef {import("./play.js").Actions} Actions */

/** The next thing to do about keeping a room, if there is one. @param {Server} server @param {Room} room @param {Actions} actions */
export function keepButton(server, room, actions) {
  if (!room.kept) return !room.matched && h("button", { onclick: () => offerToKeep(actions) }, t("keep.keep"));
  const onclick = () =>
    showingProgress(home().then(({ chooseCards }) => chooseCards(server, room, actions))).catch(() => {
      sheet(t("trouble.title"), h("p", {}, t("errors.unavailable")));
    });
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
