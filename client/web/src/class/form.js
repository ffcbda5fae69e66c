// The form for a lesson or a homework: who plays with whom, with which cards, and how those lie.
import { select } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { radios } from "../design/radios.js";
import { h, setText } from "../dom.js";
import { attempts, link } from "../frame.js";
import { clockName } from "../home/options.js";
import { columns } from "../layout.js";
import { thisTab } from "../storage.js";
import { t } from "../words.js";
import { cardsField, lastDayField, latestDeck, lieField } from "./fields.js";

/** What a form had in it as she left it, by its controls' names. @typedef {Record<string, string>} Typed */

/** @param {Class | null} last */
const keyOf = (last) => `form.${last ? `${last.id}.${last.lesson}` : ""}`;

/** @param {Class | null} last the lesson before, or null for a new class @returns {Typed} */
export const typedBefore = (last) => thisTab.get(keyOf(last)) ?? {};

/**
 * @param {{my: Mine | null, last: Class | null, deck: string | null}} from deck is one that she has just chosen or made
 * @param {Child} lead what comes before the cards @param {string} label of its button
 * @param {(options: Options, deckName: string) => Promise<void>} open
 */
export async function lessonForm({ my, last, deck }, lead, label, open) {
  /** @type {Typed} */
  const typed = {
    ...(last && {
      deck: last.deck,
      grid: `${last.rows}x${last.cols}`,
      seats: `${last.seats}`,
      clock: `${last.turnSeconds}`,
    }),
    ...typedBefore(last),
  };
  const wanted = deck || typed.deck;
  const first = wanted ? await latestDeck(wanted) : null;
  const [cards, lastDay] = [await cardsField(my, first, typed.grid), lastDayField()];
  lastDay.input.value = typed.until ?? lastDay.input.value;
  const kinds = /** @type {import("../design/fields.js").Choices} */ ([
    ["2", [icon("friend"), t("class.inPairs")]],
    ["1", [icon("alone"), t("class.homework")]],
  ]);
  const seats = radios("seats", t("class.kind"), kinds, typed.seats);
  const clock = select(
    "clock",
    t("options.clock"),
    [0, 10, 30, 60].map((n) => [n, clockName(n)]),
    typed.clock,
  );
  const homework = () => seats.value() === "1";
  const lie = lieField(cards.deck, homework, first, last, typed.lie);
  cards.deck.list.append(link(`new-deck?class=${last?.id ?? ""}`, [icon("plus"), t("start.newDeck")], "new-deck"));
  const hint = h("p", { class: "hint" });
  function suit() {
    lastDay.field.hidden = lastDay.input.disabled = !homework();
    clock.field.hidden = homework();
    setText(hint, homework() ? t("class.homeworkHow") : t("class.openHow"));
    lie.suit();
  }
  suit();

  function oninput() {
    suit();
    thisTab.set(keyOf(last), { ...Object.fromEntries(new FormData(form)), lie: lie.chosen() });
  }
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    const kind = homework()
      ? { seats: 1, phase: "playing", turnSeconds: 0, seconds: 0, until: lastDay.read() }
      : { seats: 2, phase: "waiting", turnSeconds: Number(clock.input.value) };
    await open({ ...cards.read(), ...lie.read(), ...kind }, cards.summary().name);
    thisTab.set(keyOf(last), null);
  });
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "panel", oninput, onchange: oninput, onsubmit },
    columns(
      [lead, cards.deck.field],
      [
        h("div", {}, seats.field, hint),
        lie.element,
        h("div", { class: "fields" }, cards.grid.field, clock.field, lastDay.field),
        h("button", { class: "primary big" }, label),
        alert,
      ],
    ),
  );
  return form;
}
