// What a teacher seldom changes: a class's name and cards, and whether it exists.

import { h, setText } from "../dom.js";
import { attempts, confirmFirst, go, link, sheet } from "../frame.js";
import { gridName } from "../home/options.js";
import { panel } from "../layout.js";
import { mine } from "../me/mine.js";
import { list, t } from "../words.js";
import { cardsField, classNameField, latestDeck, lieField } from "./fields.js";

/** @param {import("./teacher.js").Desk} desk */
export function settings(desk) {
  const { alert, attempt } = attempts();
  const [cardsLine, noDeck] = [h("p"), h("p", { class: "notice", hidden: true }, t("class.noDeck"))];
  const next = link(`c/${desk.id}/next`, t("class.next"), "button");
  /** @type {ClassReport} */
  let shown;

  const change = attempt(async () => {
    const [my, deck] = await Promise.all([mine(), latestDeck(shown.deck)]);
    const [name, cards] = [classNameField(shown.name), await cardsField(my, deck, `${shown.rows}x${shown.cols}`)];
    const seen = { ...shown, deck: deck?.id ?? shown.deck };
    const lie = lieField(cards.deck, () => seen.seats === 1, deck, seen);
    const handedIn = seen.seats === 1 && seen.latest.length > 0;
    const saving = attempts();
    const onsubmit = saving.attempt(async () => {
      const until = (seen.until ?? 0) > Date.now() ? seen.until : 0;
      const anew = handedIn && cards.read().deck !== seen.deck && { nextLesson: true, phase: seen.phase, until };
      await desk.change({
        name: name.input.value.trim(),
        ...cards.read(),
        ...lie.read(),
        ...anew,
        fromLesson: seen.lesson,
      });
      dialog.close();
    });
    const how = h("p", { class: "quiet" }, handedIn ? t("class.changeHomework") : t("class.changeHow"));
    const fields = [name.field, cards.deck.field, cards.grid.field, lie.element, how];
    const save = h("button", { class: "primary" }, t("class.save"));
    /** @type {HTMLDialogElement} */
    const dialog = sheet(t("class.change"), h("form", { onsubmit }, fields, save, saving.alert));
  });
  const remove = attempt(async () => {
    await desk.call("", { method: "DELETE" });
    go("me", true);
  });
  const ask = (/** @type {Event} */ event) =>
    confirmFirst(t("class.deleteAsk"), t("class.delete"), () => remove(event), t("class.deleteCost"));

  /** @param {ClassReport} lesson */
  async function render(lesson) {
    const same = shown?.deck === lesson.deck && shown.rows * shown.cols === lesson.rows * lesson.cols;
    shown = lesson;
    next.hidden = lesson.seats === 1 || lesson.phase === "over"; // it is then among the controls
    if (same) return;
    setText(cardsLine, gridName(lesson.rows, lesson.cols)); // so that the name moves no button as it comes
    const deck = await latestDeck(lesson.deck).catch(() => undefined); // then nothing is said of it
    noDeck.hidden = deck !== null;
    if (deck) setText(cardsLine, `${list([deck.name])} · ${gridName(lesson.rows, lesson.cols)}`);
  }
  const buttons = [
    h("button", { onclick: change }, t("class.change")),
    next,
    h("button", { class: "danger", onclick: ask }, t("class.delete")),
  ];
  const keep = h("p", { class: "quiet" }, t("class.keep"));
  return {
    element: panel(t("class.settings"), cardsLine, noDeck, h("div", { class: "row" }, buttons), alert, keep),
    render,
  };
}
