// Words what the list reader has to tell. It touches neither the page nor the network.
import { number, section, t } from "../words.js";

/** Those that can be chosen. */
export const separators = {
  tab: t("deck.separators.tab"),
  comma: t("deck.separators.comma"),
  semicolon: t("deck.separators.semicolon"),
  dash: t("deck.separators.dash"),
  equals: t("deck.separators.equals"),
  colon: t("deck.separators.colon"),
  arrow: t("deck.separators.arrow"),
  pipe: t("deck.separators.pipe"),
  brackets: t("deck.separators.brackets"),
  lines: t("deck.separators.lines"),
  spaces: t("deck.separators.spaces"),
  space: t("deck.separators.space"),
  none: t("deck.separators.none"),
  words: t("deck.separators.words"),
  other: t("deck.separators.other"),
};

/** @type {Record<string, string>} */
const found = { ...separators, "equals sign": separators.equals, "run of spaces": separators.spaces };

/** For one place in a list, and for several. @type {Record<string, string[]>} */
const places = {
  line: ["deck.places.line", "deck.places.lines"],
  row: ["deck.places.row", "deck.places.rows"],
  item: ["deck.places.item", "deck.places.items"],
};

/** @param {Reason} reason @param {string} [english] is for one that only a later release knows */
export function noteOf({ code, params = {}, place = "", lines = [], more }, english = "") {
  const wording = section("notes.*")[code];
  if (!wording) return english;
  const [separator, other] = [params.separator, params.other].map((name) => found[String(name)] ?? name);
  const note = t(wording, { ...params, separator, other });
  if (lines.length === 0) return note;
  const numbers = [...lines.map(number), ...(more ? ["…"] : [])].join(", ");
  return t((places[place] ?? places.item)[lines.length > 1 ? 1 : 0], { numbers, note });
}
