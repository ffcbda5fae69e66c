// The pages that open a class, and its next lesson.

import { api, refused } from "../api.js";
import { fill, h } from "../dom.js";
import { go } from "../frame.js";
import { asMe } from "../identity.js";
import { page } from "../layout.js";
import { mine } from "../me/mine.js";
import { callMe, nameField } from "../name.js";
import { t } from "../words.js";
import { phaseName } from "./controls.js";
import { openDesk } from "./desk.js";
import { classNameField } from "./fields.js";
import { lessonForm, typedBefore } from "./form.js";
import { lessonName } from "./lessons.js";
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

/** Such a lesson is only changed. @param {ClassReport} report */
const unplayed = ({ phase, pupils }) => phase === "waiting" && pupils.length === 0;

/** @param {Visit} visit */
export async function nextLessonPage({ id, show }) {
  const desk = await openDesk(id);
  const lead = h("p", { role: "status" });
  /** Says what the form would end. @returns {Promise<ClassReport>} */
  async function look() {
    /** @type {ClassReport} */
    const now = await desk.call("/report?lesson=latest");
    const state = t("common.label", { name: lessonName(now.lessons[now.lessons.length - 1]), text: phaseName(now) });
    const owing = now.roster.filter(({ progress }) => progress !== "done").length;
    const cost = now.seats === 1 && now.phase === "playing" && t("class.nextCloses", { owing });
    const how = !unplayed(now) && [h("br"), t("class.nextHow")];
    const ending = [h("br"), h("span", { class: "quiet" }, state), cost && [h("br"), h("b", {}, cost)]];
    fill(lead, h("b", {}, h("bdi", {}, titleOf(now))), how, ending);
    return now;
  }
  let last = await look();
  const deck = new URLSearchParams(location.search).get("deck");
  const form = await lessonForm({ my: desk.my, last, deck }, lead, t("class.nextGo"), async (options) => {
    const from = unplayed(last) ? { from: last.phase } : { nextLesson: true };
    try {
      await desk.call("", { method: "PATCH", body: { ...options, ...from, fromLesson: last.lesson } });
    } catch (error) {
      if (refused(error, "class_changed")) last = await look();
      throw error;
    }
    go(`c/${desk.id}/teacher`, true);
  });
  show(...page(t("class.next"), form));
}
