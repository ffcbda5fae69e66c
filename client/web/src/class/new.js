// The page that opens a class.
import { api } from "../api.js";
import { radios, select } from "../design/fields.js";
import { icon } from "../design/icons.js";
import { h, setText } from "../dom.js";
import { attempts, columns, go, link, page } from "../frame.js";
import { asMe, isSuggested } from "../identity.js";
import { words } from "../later-words.js";
import { mine } from "../me/mine.js";
import { callMe, nameField } from "../name.js";
import { cardsField, classNameField, lastDayField } from "./fields.js";

const say = words.class;

/** @param {Visit} visit its id is a deck's, if one has been chosen */
export async function newClassPage({ id, show }) {
  const [my, deck] = await Promise.all([mine(), id ? api(`decks/${id}`) : null]);
  const [name, cards, lastDay] = [classNameField(), await cardsField(my, deck), lastDayField()];
  const teacher = nameField(say.yourName, my && !isSuggested(my.name) ? my.name : "");
  teacher.input.required = true;
  const seats = radios("seats", say.kind, [
    [2, [icon("friend"), say.kinds[2]]],
    [1, [icon("alone"), say.kinds[1]]],
  ]);
  const clock = select(
    "clock",
    words.options.clock,
    [0, 10, 30, 60].map((n) => [n, words.options.seconds(n)]),
  );
  cards.deck.list.append(link("new-deck", [icon("plus"), words.start.newDeck], "new-deck"));
  const hint = h("p", { class: "hint" });
  const homework = () => seats.value() === "1";
  function onchange() {
    lastDay.field.hidden = lastDay.input.disabled = !homework();
    clock.field.hidden = homework();
    setText(hint, homework() ? say.homeworkHow : say.openHow);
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
        h("button", { class: "primary big" }, say.open),
        alert,
      ],
    ),
  );
  show(...page(say.start, form));
}
