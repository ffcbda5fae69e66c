// The page that opens a class.

import { api } from "../api.js";
import { select } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { radios } from "../design/radios.js";
import { h, setText } from "../dom.js";
import { attempts, go, link } from "../frame.js";
import { clockName } from "../home/options.js";
import { asMe } from "../identity.js";
import { columns, page } from "../layout.js";
import { mine } from "../me/mine.js";
import { callMe, nameField } from "../name.js";
import { t } from "../words.js";
import { cardsField, classNameField, lastDayField } from "./fields.js";
import { isSuggested } from "./who.js";

/** @param {Visit} visit its id is a deck's, if one has been chosen */
export async function newClassPage({ id, show }) {
  const [my, deck] = await Promise.all([mine(), id ? api(`decks/${id}`) : null]);
  const [name, cards, lastDay] = [classNameField(), await cardsField(my, deck), lastDayField()];
  const teacher = nameField(t("class.yourName"), my && !isSuggested(my.name) ? my.name : "");
  teacher.input.required = true;
  const seats = radios("seats", t("class.kind"), [
    [2, [icon("friend"), t("class.inPairs")]],
    [1, [icon("alone"), t("class.homework")]],
  ]);
  const clock = select(
    "clock",
    t("options.clock"),
    [0, 10, 30, 60].map((n) => [n, clockName(n)]),
  );
  cards.deck.list.append(link("new-deck", [icon("plus"), t("start.newDeck")], "new-deck"));
  const hint = h("p", { class: "hint" });
  const homework = () => seats.value() === "1";
  function onchange() {
    lastDay.field.hidden = lastDay.input.disabled = !homework();
    clock.field.hidden = homework();
    setText(hint, homework() ? t("class.homeworkHow") : t("class.openHow"));
  }
  onchange();

  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    await callMe(teacher.input.value);
    const kind = homework()
      ? { seats: 1, until: lastDay.read() }
      : { phase: "waiting", turnSeconds: Number(clock.input.value) };
    const body = { name: name.input.value.trim() || cards.summary().name, ...cards.read(), ...kind };
    go(`c/${(await asMe("classes", { body })).id}/teacher`, true);
  });
  const form = h(
    "form",
    { class: "panel", onchange, onsubmit },
    columns(
      [h("div", { class: "fields" }, name.field, teacher.field), cards.deck.field],
      [
        h("div", {}, seats.field, hint),
        h("div", { class: "fields" }, cards.grid.field, clock.field, lastDay.field),
        h("button", { class: "primary big" }, t("class.open")),
        alert,
      ],
    ),
  );
  show(...page(t("class.start"), form));
}
