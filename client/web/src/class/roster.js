// Who is in a class and what they are doing. A tap on a name renames, merges or removes them.
import { select } from "../design/fields.js";
import { h, setText } from "../dom.js";
import { attempts, confirmFirst, sheet } from "../frame.js";
import { panel } from "../layout.js";
import { nameField } from "../name.js";
import { locale, sentences, t } from "../words.js";
import { lessonName } from "./lessons.js";

const statuses = {
  playing: t("class.statuses.playing"),
  waiting: t("class.statuses.waiting"),
  away: t("class.statuses.away"),
  done: t("class.progress.done"),
  begun: t("class.progress.begun"),
  notBegun: t("class.progress.notBegun"),
};

/** @param {import("./teacher.js").Desk} desk */
export function roster(desk) {
  const [count, list] = [h("p", { class: "quiet" }), h("ul", { class: "roster" })];
  const { alert, attempt } = attempts();
  /** A pupil keeps their element, so that a tap isn't lost as they change. @type {Map<string, ReturnType<typeof chip>>} */
  const chips = new Map();
  /** @type {Attendee[]} */
  let pupils = [];

  /** @param {string} id */
  function chip(id) {
    const [name, note] = [h("bdi"), h("small")];
    const item = h("li", {}, h("button", { onclick: () => edit(id, name.textContent ?? "") }, name, " ", note));
    list.append(item);
    return { item, name, note };
  }

  /** @param {string} id @param {string} name @param {Attendee} other @param {Event} event */
  function askToMerge(id, name, other, event) {
    const merge = attempt(() => desk.call(`/pupils/${id}/merge`, { body: { into: other.id } }).then(desk.refresh));
    const names = { name, other: other.name };
    confirmFirst(t("class.mergeAsk", names), t("class.merge"), () => merge(event), t("class.mergeCost", names));
  }

  /** @param {string} id @param {string} now their name */
  function edit(id, now) {
    const [name, renaming] = [nameField(t("class.pupilName"), now), attempts()];
    const others = pupils.filter((pupil) => pupil.id !== id).sort((a, b) => a.name.localeCompare(b.name, locale));
    /** @param {Event} event @param {(pupil: Attendee) => boolean} meant @returns {boolean} whether any other pupil is */
    function merging(event, meant) {
      event.preventDefault();
      const other = others.find(meant);
      if (other) dialog.close();
      if (other) askToMerge(id, now, other, event);
      return Boolean(other);
    }
    const rename = renaming.attempt(async () => {
      await desk.call(`/pupils/${id}`, { method: "PATCH", body: { name: name.input.value } });
      dialog.close();
      await desk.refresh();
    });
    const taken = (/** @type {Attendee} */ pupil) => pupil.name.toLowerCase() === name.input.value.trim().toLowerCase();
    const onsubmit = (/** @type {Event} */ event) => merging(event, taken) || rename(event);
    const choices = others.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    const same = select(
      "same",
      t("class.sameAs"),
      [["", ""], ...choices],
      others.find(({ name }) => name === now.replace(/ \d+$/, ""))?.id,
    );
    same.input.required = true;
    const merge = h(
      "form",
      { onsubmit: (event) => merging(event, ({ id }) => id === same.input.value) },
      same.field,
      h("button", {}, t("class.merge")),
    );
    const remove = attempt(() => desk.call(`/pupils/${id}`, { method: "DELETE" }).then(desk.refresh));
    const onclick = (/** @type {Event} */ event) => {
      dialog.close();
      confirmFirst(t("class.removeAsk", { name: now }), t("class.remove"), () => remove(event), t("class.removeCost"));
    };
    const form = h(
      "form",
      { onsubmit },
      name.field,
      h("button", { class: "primary" }, t("class.save")),
      renaming.alert,
    );
    /** @type {HTMLDialogElement} */
    const dialog = sheet(
      now,
      form,
      others.length > 0 && merge,
      h("button", { class: "danger", onclick }, t("class.remove")),
    );
  }

  /** While a lesson is on, it shows where they are. Otherwise it shows how far they have got. @param {import("./lessons.js").Shown} report */
  function render({ roster, phase, lessons, of }) {
    pupils = roster;
    const latest = lessons[lessons.length - 1];
    const lesson = of ?? latest;
    const live = lesson === latest && lesson.seats > 1 && phase !== "over";
    const statusOf = (/** @type {Attendee} */ pupil) => (live ? pupil.status : pupil.progress) ?? "away";
    const present = new Set(roster.map(({ id }) => id));
    for (const [id, { item }] of chips) if (!present.has(id) && chips.delete(id)) item.remove();
    const are = Object.fromEntries(Object.keys(statuses).map((status) => [status, 0]));
    for (const pupil of roster) {
      const shown = chips.get(pupil.id) ?? chip(pupil.id);
      chips.set(pupil.id, shown);
      shown.item.dataset.status = statusOf(pupil);
      are[statusOf(pupil)]++;
      setText(shown.name, pupil.name);
      setText(shown.note, statuses[statusOf(pupil)]);
    }
    const progress = sentences(
      t("class.handedIn", are),
      lesson.thenMemory ? t("class.doneBothHow") : t("class.doneHow"),
    );
    const named = lessons.length > 1 ? t("common.label", { name: lessonName(lesson), text: progress }) : progress;
    setText(count, roster.length === 0 ? t("class.nobody") : live ? t("class.headcount", are) : named);
  }
  return { element: panel(t("class.pupils"), count, list, alert), render };
}
