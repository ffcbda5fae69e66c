// The choices that put right a list that was misread.

import { checkbox, field, options, select } from "../design/fields.js";
import { h, refill } from "../dom.js";
import { t } from "../words.js";
import { sideNames } from "./cards.js";
import { separators } from "./notes.js";

const encodings = {
  "windows-1252": t("deck.encodings.western"),
  "windows-1250": t("deck.encodings.central"),
  "windows-1257": t("deck.encodings.baltic"),
  "windows-1251": t("deck.encodings.cyrillic"),
  "windows-1253": t("deck.encodings.greek"),
  "windows-1254": t("deck.encodings.turkish"),
  "windows-1255": t("deck.encodings.hebrew"),
  "windows-1256": t("deck.encodings.arabic"),
  "windows-874": t("deck.encodings.thai"),
  "windows-1258": t("deck.encodings.vietnamese"),
  shift_jis: t("deck.encodings.japanese"),
  gb18030: t("deck.encodings.simplified"),
  big5: t("deck.encodings.traditional"),
  "euc-kr": t("deck.encodings.korean"),
  macintosh: t("deck.encodings.mac"),
  "utf-8": "UTF-8",
  "utf-16le": "UTF-16",
};

/** @typedef {import("../design/fields.js").Choices} Choices */

/** What each control is set to, by its name. @typedef {Record<string, string | boolean | undefined>} Chosen */

/** @param {() => void} changed */
export function readingChoices(changed) {
  const heading = checkbox("heading", t("deck.heading"));
  const separator = select("separator", t("deck.separator"), Object.entries({ "": t("deck.auto"), ...separators }));
  const other = h("input", { name: "other", maxlength: 20, autocomplete: "off", autocapitalize: "none" });
  const otherField = field(t("deck.otherSeparator"), other);
  const [first, second] = ["first", "second"].map((name, side) => select(name, sideNames[side], []));
  const sheet = select("sheet", t("deck.sheet"), []);
  const encoding = select("encoding", t("deck.encoding"), [["", t("deck.auto")], ...Object.entries(encodings)]);
  const inputs = [other, ...[sheet, separator, first, second, encoding].map(({ input }) => input)];
  /** Whether the visitor has set the heading's switch. Until then it shows what the server guessed. */
  let decided = false;
  let isFile = false;

  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    decided ||= target === heading.input;
    if (["sheet", "separator", "other"].includes(target.name)) first.input.value = second.input.value = "";
    otherField.hidden = separator.input.value !== "other";
    changed();
  }
  other.addEventListener("input", () => onchange({ target: other }));

  /** Keeps what was chosen, if it is still on offer. @param {HTMLSelectElement} input @param {Choices} choices */
  function offer(input, choices) {
    const chosen = input.value;
    refill(input, choices, () => options([["", t("deck.auto")], ...choices]));
    input.value = choices.some(([value]) => String(value) === chosen) ? chosen : "";
  }

  /** Offers what a list has to choose from. @param {Partial<ReadList>} list */
  function show({ columns = [], sheets = [], heading: guessed }) {
    /** @type {Choices} */
    const filled = columns.flatMap((sample, i) => (sample ? [[i + 1, t("deck.column", { n: i + 1, sample })]] : []));
    offer(first.input, filled);
    offer(second.input, [...filled, ["twins", t("deck.twins")]]);
    offer(
      sheet.input,
      sheets.map((name) => [name, name]),
    );
    heading.input.checked = guessed ?? false;
    first.field.hidden = second.field.hidden = filled.length < 2;
    sheet.field.hidden = sheets.length < 2;
    separator.field.hidden = sheets.length > 0;
    encoding.field.hidden = sheets.length > 0 || !isFile;
  }

  return {
    element: h(
      "div",
      { class: "stack", onchange: (event) => event.target === other || onchange(event) },
      h("div", { class: "fields" }, sheet.field, separator.field, otherField, encoding.field),
      h("div", { class: "fields" }, first.field, second.field),
      heading.field,
    ),
    show,
    /** A list that was refused tells of no columns, and yet others may be what it needs. */
    offerAnyColumns() {
      if (first.field.hidden) show({ columns: Array(6).fill("…"), heading: heading.input.checked });
    },
    /** Forgets all that was chosen, for another list. @param {boolean} file whether that is one */
    reset(file) {
      [isFile, decided, otherField.hidden] = [file, false, true];
      for (const input of inputs) input.value = "";
      show({});
    },
    /** @returns {Chosen} */
    chosen: () => ({
      ...Object.fromEntries(inputs.map(({ name, value }) => [name, value])),
      heading: decided ? heading.input.checked : undefined,
    }),
    /** @param {Chosen} chosen */
    restore(chosen) {
      for (const input of inputs) input.value = String(chosen[input.name] ?? "");
      decided = chosen.heading !== undefined;
      if (decided) heading.input.checked = chosen.heading === true;
      otherField.hidden = separator.input.value !== "other";
    },
    query() {
      const [a, b] = [first.input.value, second.input.value];
      const another = (/** @type {string} */ than) =>
        [...first.input.options].find(({ value }) => value && value !== than)?.value;
      const columns = b === "twins" ? a || another("") : (a || b) && `${a || another(b)},${b || another(a)}`;
      const between = separator.input.value === "other" ? other.value : separator.input.value;
      const chosen = {
        separator: between,
        columns: columns ?? "",
        sheet: sheet.input.value,
        encoding: encoding.input.value,
      };
      return new URLSearchParams({ ...chosen, ...(decided && { heading: String(heading.input.checked) }) });
    },
  };
}
