// Who is in a class and what they are doing. A tap on a name renames or removes them.
import { h, setText } from "../dom.js";
import { attempts, confirmFirst, sheet } from "../frame.js";
import { panel } from "../layout.js";
import { nameField } from "../name.js";
import { t } from "../words.js";

const statuses = {
  playing: t("class.statuses.playing"),
  waiting: t("class.statuses.waiting"),
  away: t("class.statuses.away"),
};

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
    const [name, renaming] = [nameField(t("class.pupilName"), now), attempts()];
    const onsubmit = renaming.attempt(async () => {
      await desk.call(`/pupils/${id}`, { method: "PATCH", body: { name: name.input.value } });
      dialog.close();
      await desk.refresh();
    });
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
    const dialog = sheet(now, form, h("button", { class: "danger", onclick }, t("class.remove")));
  }

  /** @param {ClassReport} report */
  function render({ roster, seats, pupils }) {
    const games = new Map(pupils.map(({ id, games }) => [id, games]));
    const present = new Set(roster.map(({ id }) => id));
    for (const [id, { item }] of chips) if (!present.has(id) && chips.delete(id)) item.remove();
    for (const pupil of roster) {
      const shown = chips.get(pupil.id) ?? chip(pupil.id);
      chips.set(pupil.id, shown);
      const count = games.get(pupil.id);
      const homework = seats === 1 && pupil.status !== "playing";
      shown.item.dataset.status = homework ? (games.has(pupil.id) ? "done" : "away") : pupil.status;
      setText(shown.name, pupil.name);
      setText(
        shown.note,
        homework ? t(count ? "class.played" : "class.notYet", { count }) : statuses[pupil.status ?? "away"],
      );
    }
    const are = (/** @type {string} */ status) => roster.filter((pupil) => pupil.status === status).length;
    const played = roster.filter(({ id }) => games.has(id)).length;
    const counted =
      seats === 1
        ? t("class.handedIn", { n: played, all: roster.length })
        : t("class.headcount", { playing: are("playing"), waiting: are("waiting"), away: are("away") });
    setText(count, roster.length > 0 ? counted : t("class.nobody"));
  }
  return { element: panel(t("class.pupils"), count, list, alert), render };
}
