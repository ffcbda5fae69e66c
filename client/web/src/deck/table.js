// The editor's table: a row for each pair, a page of them at a time. An empty row always ends it.

import { options } from "../design/fields.js";
import { h, refill, setText } from "../dom.js";
import { settle } from "../taps.js";
import { number, t } from "../words.js";
import { sideNames } from "./cards.js";
import { remove } from "./changes.js";
import { line } from "./line.js";
import { pictureChooser } from "./picture.js";
import { compose } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */

const pageSize = 200;

/** @param {import("./draft.js").Draft} draft @param {Pick<import("./line.js").Handlers, "pasted" | "focused">} on */
export function pairsTable(draft, on) {
  const body = h("tbody");
  const chooser = pictureChooser(draft);
  /** By their rows' ids. @type {Map<string, ReturnType<typeof line>>} */
  let lines = new Map();
  let made = compose([]);
  let page = 0;
  /** The id of the marked row that was gone to last. */
  let visited = "";

  const indexOf = (/** @type {string} */ id) => draft.work.rows.findIndex((row) => row.id === id);

  /** Turns to a row's page, and returns its line. @param {number} at */
  function turnTo(at) {
    const row = draft.work.rows[at];
    if (!row) return undefined;
    page = Math.floor(at / pageSize);
    render(made);
    return lines.get(row.id);
  }

  /** @type {import("./line.js").Handlers} */
  const handlers = {
    ...on,
    choosePicture: chooser.choose,
    next: (id) => turnTo(indexOf(id) + 1)?.fields[0].focus(),
    remove(id) {
      const at = indexOf(id);
      const face = [...draft.work.rows[at].sides[0].text.trim()].slice(0, 30).join("");
      const said = face ? t("editor.removedFace", { face }) : t("editor.removed");
      draft.step({ rows: remove(draft.work.rows, id) }, { said });
      // The next row moves under the finger, and mustn't take the second tap of two.
      const next = turnTo(at);
      if (next) (next.remover.hidden ? next.pictures[0] : settle(next.remover)).focus();
    },
  };

  /** @type {HTMLSelectElement} */
  const pages = h("select", {
    name: "page",
    "aria-label": t("editor.cards"),
    onchange: () => turnTo(pages.selectedIndex * pageSize),
  });
  const marked = h("button", { onclick: nextMarked });
  const pager = h("div", { class: "row pager" }, pages, marked);
  const more = h("button", { onclick: () => turnTo((page + 1) * pageSize)?.pictures[0].focus() }, t("editor.nextPage"));

  function nextMarked() {
    const below = new Set(draft.work.rows.slice(indexOf(visited) + 1));
    visited = (made.marked.find((row) => below.has(row)) ?? made.marked[0]).id;
    turnTo(indexOf(visited))?.fields[0].focus();
  }

  /** A row that has a line keeps it, and the focus with it. @param {typeof made} latest */
  function render(latest) {
    made = latest;
    const { rows } = draft.work;
    const starts = Array.from({ length: Math.ceil(rows.length / pageSize) }, (_, i) => i * pageSize);
    page = Math.min(page, starts.length - 1);
    const shown = rows.slice(starts[page], starts[page] + pageSize);
    const next = new Map(shown.map(({ id }) => [id, lines.get(id) ?? line(draft, id, handlers)]));
    for (const [id, { element }] of lines) if (!next.has(id)) element.remove();
    let here = body.firstElementChild;
    for (const { element } of next.values()) {
      if (element === here) here = here.nextElementSibling;
      else body.insertBefore(element, here);
    }
    lines = next;
    for (const [i, row] of shown.entries()) lines.get(row.id)?.render(row, starts[page] + i, made.outcomes.get(row));

    pager.hidden = starts.length === 1;
    more.hidden = page === starts.length - 1;
    const range = (/** @type {number} */ start) =>
      `${number(start + 1)}–${number(Math.min(start + pageSize, rows.length))}`;
    refill(pages, rows.length, () => options(starts.map((start) => [start, range(start)])));
    pages.selectedIndex = page;
    const count = made.marked.length;
    marked.hidden = count === 0;
    setText(marked, t("editor.marked", { count }));
  }

  const headings = [...sideNames, t("editor.removeColumn"), t("editor.noteColumn")].map((heading, i) =>
    h("th", { scope: "col", class: i > 1 && "unseen" }, heading),
  );
  return {
    elements: [pager, h("table", { class: "rows" }, h("thead", {}, h("tr", {}, headings)), body), more, chooser.input],
    render,
    /** @param {Row} row */
    reveal: (row) => turnTo(indexOf(row.id)),
  };
}
