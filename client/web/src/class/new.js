// The pages that open a class, and its next lesson.

import { api } from "../api.js";
import { h } from "../dom.js";
import { go } from "../frame.js";
import { asMe } from "../identity.js";
import { page } from "../layout.js";
import { mine } from "../me/mine.js";
import { callMe, nameField } from "../name.js";
import { sentences, t } from "../words.js";
import { openDesk } from "./desk.js";
import { classNameField } from "./fields.js";
import { lessonForm, typedBefore } from "./form.js";
import { titleOf } from "./pupil.js";
import { isSuggested } from "./who.js";

/** @param {Visit} visit its id is a deck's, if one has been chosen */
export async function newClassPage({ id, show }) {
  const [my] = await Promise.all([mine(), id && api(`decks/${id}`)]); // that says so if it has gone
  const typed = typedBefore(null);
  const name = classNameField(typed.class);
  const teacher = nameField(t("class.yourName"), typed.name ?? (my && !isSuggested(my.name) ? my.name : ""));
  teacher.input.required = true;
  const names = h("div", { class: "fields" }, name.field, teacher.field);
  const form = await lessonForm({ my, last: null, deck: id }, names, t("class.open"), async (options, deckName) => {
    await callMe(teacher.input.value);
    const body = { name: name.input.value.trim() || deckName, ...options };
    go(`c/${(await asMe("classes", { body })).id}/teacher`, true);
  });
  show(...page(t("class.start"), form));
}

/** @param {Visit} visit */
export async function nextLessonPage({ id, show }) {
  const desk = await openDesk(id);
  /** @type {ClassReport} */
  const last = await desk.call("/report?lesson=latest");
  const unplayed = last.phase === "waiting" && last.pupils.length === 0; // so it is only changed
  const lead = h("p", {}, h("b", {}, h("bdi", {}, titleOf(last))), h("br"), sentences(!unplayed && t("class.nextHow")));
  const deck = new URLSearchParams(location.search).get("deck");
  const form = await lessonForm({ my: desk.my, last, deck }, lead, t("class.nextGo"), async (options) => {
    const from = unplayed ? { from: last.phase } : { nextLesson: true };
    await desk.call("", { method: "PATCH", body: { ...options, ...from, fromLesson: last.lesson } });
    go(`c/${desk.id}/teacher`, true);
  });
  show(...page(t("class.next"), form));
}
