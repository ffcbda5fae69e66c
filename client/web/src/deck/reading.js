// The choices that put right a list that was misread: the next best readings to tap, and menus for any other.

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

/** The reader's options. @typedef {{separator?: string, columns?: string, sheet?: string, encoding?: string, heading?: string}} Asked */

/** @param {(asked: Asked) => void} choose */
export function readingChoices(choose) {
  const previews = h("div", { class: "readings", role: "group", "aria-label": t("editor.readings") });
  const offered = h("div", { class: "stack" }, h("p", {}, t("editor.readings")), previews);
  const heading = checkbox("heading", t("deck.heading"));
  const separator = select("separator", t("deck.separator"), Object.entries({ "": t("deck.auto"), ...separators }));
  const other = h("input", { name: "other", maxlength: 20, autocomplete: "off", autocapitalize: "none" });
  const otherField = field(t("deck.otherSeparator"), other);
  const [first, second] = ["first", "second"].map((name, side) => select(name, sideNames[side], []));
  const sheet = select("sheet", t("deck.sheet"), []);
  const encoding = select("encoding", t("deck.encoding"), [["", t("deck.auto")], ...Object.entries(encodings)]);
  /** @type {Asked} */
  let asked = {};

  /** A column that is chosen alone goes with the first of the others. */
  function columns() {
    const [a, b] = [first.input.value, second.input.value];
    const another = (/** @type {string} */ than) =>
      [...first.input.options].find(({ value }) => value && value !== than)?.value;
    return b === "twins" ? a || another("") : (a || b) && `${a || another(b)},${b || another(a)}`;
  }

  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target: { name, value, checked } }) {
    otherField.hidden = separator.input.value !== "other";
    if (name === "separator" && value === "other") return other.focus();
    if (name === "heading") return choose({ ...asked, heading: String(checked) });
    if (name === "first" || name === "second") return choose({ ...asked, columns: columns() ?? "" });
    if (name === "sheet") return choose({ sheet: value });
    choose({ ...asked, columns: "", [name === "other" ? "separator" : name]: value });
  }

  /** @param {HTMLSelectElement} input @param {Choices} choices @param {string} [chosen] */
  function offer(input, choices, chosen = "") {
    refill(input, choices, () => options([["", t("deck.auto")], ...choices]));
    input.value = chosen;
  }

  /** @param {[string, string][]} pairs @param {Asked} [option] without one, it is the reading that the table has */
  const preview = (pairs, option) =>
    h(
      "button",
      { "aria-pressed": String(!option), onclick: () => option && choose({ ...asked, ...option }) },
      pairs.map((pair) => pair.map((face) => h("bdi", {}, face, " "))),
    );

  const menus = h(
    "details",
    {},
    h("summary", {}, t("editor.moreReadings")),
    h(
      "div",
      { class: "stack", onchange },
      h("div", { class: "fields" }, sheet.field, separator.field, otherField, encoding.field),
      h("div", { class: "fields" }, first.field, second.field),
      heading.field,
    ),
  );
  return {
    elements: [offered, menus],
    /** @param {Partial<ReadList>} list @param {Asked} options that it was read with @param {boolean} isFile */
    show({ pairs = [], others = [], columns = [], sheets = [], heading: guessed, reasons = [] }, options, isFile) {
      asked = options;
      offered.hidden = others.length === 0;
      refill(previews, [pairs.slice(0, 3), others], () => [
        preview(pairs.slice(0, 3)),
        others.map(({ pairs, ...option }) => preview(pairs, option)),
      ]);

      /** @type {Choices} */
      const filled = columns.flatMap((sample, i) => (sample ? [[i + 1, t("deck.column", { n: i + 1, sample })]] : []));
      const [a, b = a && "twins"] = (asked.columns ?? "").split(",");
      offer(first.input, filled, a);
      offer(second.input, [...filled, ["twins", t("deck.twins")]], b);
      offer(
        sheet.input,
        sheets.map((name) => [name, name]),
        asked.sheet,
      );
      const between = asked.separator ?? "";
      otherField.hidden = between === "" || between in separators;
      separator.input.value = otherField.hidden ? between : "other";
      other.value = otherField.hidden ? "" : between;
      encoding.input.value = asked.encoding ?? "";
      heading.input.checked = guessed ?? asked.heading === "true";

      first.field.hidden = second.field.hidden = filled.length < 2;
      sheet.field.hidden = sheets.length < 2;
      separator.field.hidden = sheets.length > 0 && filled.length > 1 && !between;
      encoding.field.hidden = sheets.length > 0 || !isFile;
      menus.open ||= reasons.some(({ code }) => /^(not_unicode|sheets|perhaps_heading)$/.test(code));
    },
  };
}
