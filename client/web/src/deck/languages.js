// The language of each side of a deck, in which its cards are read aloud.

import { findVoices, voiceFor } from "../cards/voices.js";
import { select } from "../design/fields.js";
import { h, setText } from "../dom.js";
import { locale, t } from "../words.js";
import { sideNames } from "./cards.js";

const offered = (
  "af ar bg bn ca cs cy da de el en en-US es es-MX et eu fa fi fil fr fr-CA ga gl gu he hi hr hu id is it ja kn ko la lt lv " +
  "ml mr ms nb nl pa pl pt-BR pt-PT ro ru sk sl sq sr sv sw ta te th tr uk ur vi zh zh-HK zh-TW"
).split(" ");

/** @param {string} tag */
export const languageName = (tag) => new Intl.DisplayNames(locale, { type: "language" }).of(tag) ?? tag;

/** @param {import("./draft.js").Draft} draft */
export function languageFields(draft) {
  /** @type {[string, string][]} */
  const named = [...new Set([...offered, ...draft.work.languages])]
    .filter(Boolean)
    .map((tag) => [tag, languageName(tag)]);
  named.sort((a, b) => a[1].localeCompare(b[1], locale));
  const lists = [0, 1].map((side) =>
    select(`language${side + 1}`, sideNames[side], [["", t("editor.silent")], ...named]),
  );
  const hint = h("p", { class: "quiet" });
  const onchange = () => draft.step({ languages: lists.map(({ input }) => input.value) });
  findVoices();
  return {
    elements: [
      h(
        "div",
        { class: "fields", onchange },
        lists.map(({ field }) => field),
      ),
      hint,
    ],
    render() {
      const { languages } = draft.work;
      for (const [side, { input }] of lists.entries()) input.value = languages[side];
      const voiceless = languages.find((tag) => tag && !voiceFor(tag));
      setText(hint, voiceless ? t("editor.noVoice", { language: languageName(voiceless) }) : t("editor.speechHow"));
    },
  };
}
