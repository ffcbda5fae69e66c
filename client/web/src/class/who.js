// Asks which pupil is at the device. Each is a player of their own, so nobody takes over another's results.
import { api, Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { attempts } from "../frame.js";
import { asMe, become, begin, everybody, me, suggestedNames } from "../identity.js";
import { nameField } from "../name.js";
import { t } from "../words.js";

/** Whether a name was filled in for them, in this language or in English. @param {string} name */
export const isSuggested = (name) =>
  suggestedNames().includes(name) ||
  /^(Happy|Sunny|Brave|Clever|Gentle|Jolly|Lucky|Merry|Nimble|Quiet|Swift|Witty|Bright|Calm|Kind) (Acorn|Comet|Maple|Pebble|River|Cloud|Daisy|Ember|Meadow|Willow|Biscuit|Clover|Button|Breeze)$/.test(
    name,
  );

/** @typedef {{player: Identity, name: string}} Candidate One of the device's players, and their name in the class. */

/** Those of the device's players who are in a class, the visitor first. @param {Class} lesson @returns {Promise<Candidate[]>} */
export async function pupilsHere({ id }) {
  const players = everybody().filter((player, i, all) => all.findIndex(({ id }) => id === player.id) === i);
  if (players.length === 0) return [];
  /** @type {{pupils: Attendee[]}} */
  const { pupils } = await api(`classes/${id}/pupils?players=${players.map(({ id }) => id)}`);
  return players.flatMap((player) => pupils.filter(({ id }) => id === player.id).map(({ name }) => ({ player, name })));
}

/**
 * @param {Class} lesson @param {Mine | null} my @param {Candidate[]} pupils
 * @param {() => Promise<unknown>} go is called once the visitor is the player whom they chose
 */
export function askWho(lesson, my, pupils, go) {
  const visitor = my && me();
  const newcomer = visitor && !isSuggested(visitor.name) && pupils[0]?.player.id !== visitor.id;
  const candidates = newcomer ? [{ player: visitor, name: visitor.name }, ...pupils] : pupils;
  const { alert, attempt } = attempts();
  const element = h("div", { class: "panel" });
  const name = nameField(t("start.name"), "");
  Object.assign(name.input, { required: true, autocomplete: "off", pattern: ".*\\S.*" }); // no list of the others' names

  const onsubmit = attempt(async () => {
    const { locked } = await api(`classes/${lesson.id}`); // or each try would leave a player behind
    if (locked) throw Refusal.from({ code: "class_locked" });
    const nameless = my && isSuggested(my.name) && my.classes.length + (my.joined?.length ?? 0) === 0;
    // Their nickname may be on a leaderboard, so the name is for the class alone.
    if (nameless) await asMe(`classes/${lesson.id}/pupils`, { body: { name: name.input.value } });
    else await begin(name.input.value);
    await go();
  });

  function askName() {
    const join = h("button", { class: "primary big" }, t("class.join"));
    const back = candidates.length > 0 && h("button", { type: "button", onclick: askWhich }, t("review.back"));
    fill(element, h("form", { class: "stack", onsubmit }, name.field, join, back), alert);
    name.input.focus();
  }

  function askWhich() {
    const buttons = candidates.map(({ player, name }) => {
      const onclick = attempt(async () => {
        become(player);
        await go();
      });
      return h("button", { class: candidates.length === 1 && "primary big", onclick }, t("class.iAm", { name }));
    });
    const question = candidates.length === 1 ? t("class.isIt", { name: candidates[0].name }) : t("class.whoIsIt");
    fill(element, h("h2", {}, question), buttons, h("button", { onclick: askName }, t("class.somebodyElse")), alert);
  }

  if (candidates.length > 0) askWhich();
  else askName();
  return element;
}
