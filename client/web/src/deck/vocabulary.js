// Makes a built-in deck into one for learning a language: the picture and a word on one card, and its translation on the other.
import { fetchDeck } from "../cards/decks.js";
import { select } from "../design/fields.js";
import { h } from "../dom.js";
import { attempts, go } from "../frame.js";
import { asMe } from "../identity.js";
import { languages } from "../language.js";
import { panel } from "../layout.js";
import { language, t } from "../words.js";
import { languageName } from "./languages.js";

/** @param {Deck} deck */
export function vocabularyPanel({ id, name }) {
  /** @type {import("../design/fields.js").Choices} */
  const choices = languages.map((tag) => [tag, languageName(tag)]);
  const sides = [
    select("pictured", t("vocabulary.pictured"), choices, language),
    select("partner", t("vocabulary.partner"), choices, language === "en" ? "es" : "en"),
  ];
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    const tags = sides.map(({ input }) => input.value);
    const [one, other] = await Promise.all(tags.map((tag) => fetchDeck(id, tag)));
    const pairs = one.pairs.map(([face]) => [`${one.pictures[face]} ${one.names?.[face]}`, other.names?.[face]]);
    const title = t("vocabulary.name", { deck: name, one: languageName(tags[0]), other: languageName(tags[1]) });
    const made = await asMe("decks", { body: { name: [...title].slice(0, 60).join(""), pairs, languages: tags } });
    go(`d/${made.id}`);
  });
  const fields = h(
    "div",
    { class: "fields" },
    sides.map(({ field }) => field),
  );
  return panel(
    t("vocabulary.title"),
    h("p", {}, t("vocabulary.how")),
    h("form", { class: "stack", onsubmit }, fields, h("button", {}, t("vocabulary.make")), alert),
  );
}
