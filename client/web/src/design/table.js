// A table of figures.
import { h } from "../dom.js";

/** @param {string[]} headings @param {Child[][]} rows @param {number} [own] the row to pick out */
export function table(headings, rows, own) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((row, i) =>
    h(
      "tr",
      { class: i === own && "own" },
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}
