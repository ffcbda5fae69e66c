// Who is in a class and what they are doing. A tap on a name renames or removes them.
import { h, setText } from "../dom.js";
import { attempts, confirmFirst, panel, sheet } from "../frame.js";
import { words } from "../later-words.js";
import { nameField } from "../name.js";

const say = words.class;

/** @param {import("./teacher.js").Desk} desk */
export function roster(desk) {
  const [count, list] = [h("p", { class: "quiet" }), h("ul", { class: "roster" })];
  const { alert, attempt } = attempts();
  /** A pupil keeps their element, so that a tap isn't lost as they change. @type {Map<string, ReturnType<typeof chip>>} */
  const chips = new Map();

  /** @param {string} id */
  function chip(id) {
    const [name, note] = [h("bdi"), h("small")];
    const item = h("li", {}, h("button", { onclick: () => edit(id, name.textContent ?? "") }, name, " ", note));
    list.append(item);
    return { item, name, note };
  }

  /** @param {string} id @param {string} now their name */
  function edit(id, now) {
    const [name, renaming] = [nameField(say.pupilName, now), attempts()];
    const onsubmit = renaming.attempt(async () => {
      await desk.call(`/pupils/${id}`, { method: "PATCH", body: { name: name.input.value } });
      dialog.close();
      await desk.refresh();
    });
    const remove = attempt(() => desk.call(`/pupils/${id}`, { method: "DELETE" }).then(desk.refresh));
    const onclick = (/** @type {Event} */ event) => {
      dialog.close();
      confirmFirst(say.removeAsk(now), say.remove, () => remove(event), say.removeCost);
    };
    const form = h("form", { onsubmit }, name.field, h("button", { class: "primary" }, say.save), renaming.alert);
    /** @type {HTMLDialogElement} */
    const dialog = sheet(now, form, h("button", { class: "danger", onclick }, say.remove));
  }

  /** @param {ClassReport} report */
  function render({ roster, seats, pupils }) {
    const games = new Map(pupils.map(({ id, games }) => [id, games]));
    const present = new Set(roster.map(({ id }) => id));
    for (const [id, { item }] of chips) if (!present.has(id) && chips.delete(id)) item.remove();
    for (const pupil of roster) {
      const shown = chips.get(pupil.id) ?? chip(pupil.id);
      chips.set(pupil.id, shown);
      const homework = seats === 1 && pupil.status !== "playing";
      shown.item.dataset.status = homework ? (games.has(pupil.id) ? "done" : "away") : pupil.status;
      setText(shown.name, pupil.name);
      setText(shown.note, homework ? say.played(games.get(pupil.id) ?? 0) : say.statuses[pupil.status]);
    }
    const are = (/** @type {string} */ status) => roster.filter((pupil) => pupil.status === status).length;
    const played = roster.filter(({ id }) => games.has(id)).length;
    const counted =
      seats === 1 ? say.handedIn(played, roster.length) : say.headcount(are("playing"), are("waiting"), are("away"));
    setText(count, roster.length > 0 ? counted : say.nobody);
  }
  return { element: panel(say.pupils, count, list, alert), render };
}
