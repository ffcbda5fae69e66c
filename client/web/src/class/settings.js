// What a teacher seldom changes: a class's name and cards, and whether it exists.
import { h, setText } from "../dom.js";
import { attempts, confirmFirst, go, panel, sheet } from "../frame.js";
import { lookUp } from "../identity.js";
import { words } from "../later-words.js";
import { cardsField, classNameField, latestDeck } from "./fields.js";

const say = words.class;

/** @param {import("./teacher.js").Desk} desk */
export function settings(desk) {
  const { alert, attempt } = attempts();
  const [cardsLine, noDeck] = [h("p", { dir: "auto" }), h("p", { class: "notice", hidden: true }, say.noDeck)];
  /** @type {Class} */
  let shown;

  const change = attempt(async () => {
    const [my, deck] = await Promise.all([lookUp(desk.teacher), latestDeck(shown.deck)]);
    const [name, cards] = [classNameField(shown.name), await cardsField(my, deck, `${shown.rows}x${shown.cols}`)];
    const saving = attempts();
    const onsubmit = saving.attempt(async () => {
      await desk.change({ name: name.input.value.trim(), ...cards.read() });
      dialog.close();
    });
    const fields = [name.field, cards.deck.field, cards.grid.field, h("p", { class: "quiet" }, say.changeHow)];
    const save = h("button", { class: "primary" }, say.save);
    /** @type {HTMLDialogElement} */
    const dialog = sheet(say.change, h("form", { onsubmit }, fields, save, saving.alert));
  });
  const remove = attempt(async () => {
    await desk.call("", { method: "DELETE" });
    go("me", true);
  });
  const ask = (/** @type {Event} */ event) =>
    confirmFirst(say.deleteAsk, say.delete, () => remove(event), say.deleteCost);

  /** @param {Class} lesson */
  async function render(lesson) {
    const same = shown?.deck === lesson.deck && shown.rows * shown.cols === lesson.rows * lesson.cols;
    shown = lesson;
    if (same) return;
    const deck = await latestDeck(lesson.deck).catch(() => undefined); // then nothing is said of it
    noDeck.hidden = deck !== null;
    setText(cardsLine, deck ? `${deck.name} · ${words.options.size(lesson.rows, lesson.cols)}` : "");
  }
  const buttons = [
    h("button", { onclick: change }, say.change),
    h("button", { class: "danger", onclick: ask }, say.delete),
  ];
  const keep = h("p", { class: "quiet" }, say.keep);
  return { element: panel(say.settings, cardsLine, noDeck, h("div", { class: "row" }, buttons), alert, keep), render };
}
