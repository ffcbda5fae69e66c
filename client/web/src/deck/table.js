// The editor's table: a row for each pair, to type in, paste into and drop pictures on. An empty row always ends it.

import { pictureAddress } from "../cards/images.js";
import { checkbox } from "../design/fields.js";
import { fill, h, refill } from "../dom.js";
import { sheet } from "../frame.js";
import { t } from "../words.js";
import { sideNames } from "./cards.js";
import { addPhotos, isPicture } from "./photos.js";
import { picker } from "./picker.js";
import { emptyRow, isEmpty } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */

/** @param {import("./draft.js").Draft} draft @param {{pasted: (list: string) => void, focused: (row: Row) => void}} on */
export function pairsTable(draft, on) {
  const body = h("tbody");
  const undo = h("div", { class: "undo", role: "status" });
  /** @type {Map<Row, ReturnType<typeof line>>} */
  let lines = new Map();
  /** @type {import("./photos.js").Place | undefined} */
  let choosingFor;
  const chooser = picker("", { name: "picture", accept: "image/*", multiple: true }, (files) =>
    addPhotos(draft, files, choosingFor),
  );

  /** @param {Row} row @param {boolean} [rows] whether some have come or gone, or changed under their fields */
  function touch(row, rows) {
    Object.assign(row, { touched: true, leftOut: undefined });
    draft.keep(rows || row === draft.work.rows[draft.work.rows.length - 1]);
  }

  /** @param {Row} row */
  function remove(row) {
    const { rows, source } = draft.work;
    const at = rows.indexOf(row);
    rows.splice(at, 1);
    if (row.from) source.removed.push(row.from);
    function onclick() {
      draft.work.rows.splice(at, 0, row);
      source.removed = source.removed.filter((from) => from !== row.from);
      fill(undo);
      draft.keep(true);
      lines.get(row)?.remover.focus();
    }
    const face = [...row.sides[0].text.trim()].slice(0, 30).join("");
    const removed = face ? t("editor.removedFace", { face }) : t("editor.removed");
    fill(undo, h("span", {}, removed), h("button", { onclick }, t("editor.undo")));
    draft.keep(true);
    // The next row moves under the finger, and mustn't take the second tap of two.
    const next = lines.get(draft.work.rows[at]);
    next?.remover.classList.add("settling");
    setTimeout(() => next?.remover.classList.remove("settling"), 400);
    (next?.remover.hidden ? next.pictures[0] : next?.remover)?.focus();
  }

  /** @param {Row} row @param {number} side */
  function choosePicture(row, side) {
    const own = row.sides[side];
    choosingFor = { row, side };
    if (!own.picture) return chooser.input.click();
    const alone = checkbox("wordless", t("editor.wordless"), own.wordless);
    alone.input.addEventListener("change", () => {
      own.wordless = alone.input.checked;
      touch(row);
    });
    function take() {
      row.sides[side] = { text: own.text };
      touch(row);
    }
    const buttons = [
      h("button", { onclick: () => chooser.input.click() }, t("editor.replacePicture")),
      h("button", { onclick: take }, t("editor.removePicture")),
    ];
    const dialog = sheet(
      t("editor.picture"),
      h("img", { class: "large", src: pictureAddress(own.picture), alt: own.text }),
      own.text.trim() && alone.field,
      h("div", { class: "row", onclick: () => dialog.close() }, buttons),
    );
  }

  /** One line stays a face, and two cells a pair. A column goes down the second side, and anything else is a list. @param {ClipboardEvent} event @param {Row} row @param {number} side */
  function paste(event, row, side) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const pasted = text.trimEnd().split(/\r?\n/);
    const photos = text ? [] : [...(event.clipboardData?.files ?? [])].filter(isPicture);
    if (photos.length === 0 && pasted.length === 1 && pasted[0].split("\t").length !== 2) return;
    event.preventDefault();
    if (photos.length > 0) return addPhotos(draft, photos, { row, side });
    if (pasted.length > 1 && (side === 0 || text.includes("\t"))) return on.pasted(text);
    const { rows } = draft.work;
    for (const [i, cells] of pasted.map((line) => line.split("\t")).entries()) {
      const at = rows.indexOf(row) + i;
      rows[at] ??= emptyRow();
      for (const [n, cell] of cells.entries()) rows[at].sides[cells.length > 1 ? n : side].text = cell;
      Object.assign(rows[at], { touched: true, leftOut: undefined });
    }
    draft.keep(true);
  }

  /** @param {Row} row */
  function line(row) {
    const fields = [0, 1].map((side) =>
      h("input", {
        dir: "auto",
        autocomplete: "off",
        autocapitalize: "none",
        enterkeyhint: "next",
        oninput({ target }) {
          row.sides[side].text = target.value;
          touch(row);
        },
        onpaste: (event) => paste(event, row, side),
        onkeydown({ key, isComposing }) {
          const below = lines.get(draft.work.rows[draft.work.rows.indexOf(row) + 1]);
          if (key === "Enter" && !isComposing) (side === 0 ? fields[1] : below?.fields[0])?.focus();
        },
      }),
    );
    const pictures = [0, 1].map((side) => h("button", { class: "thumb", onclick: () => choosePicture(row, side) }));
    const remover = h("button", { class: "tool remover", onclick: () => remove(row) });
    const note = h("td", { class: "note" });
    /** @param {number} side */
    const ondrop = (side) => (/** @type {DragEvent} */ event) => {
      const photos = [...(event.dataTransfer?.files ?? [])].filter(isPicture);
      if (photos.length === 0) return;
      event.preventDefault();
      addPhotos(draft, photos, { row, side });
    };
    const element = h(
      "tr",
      { onfocusin: () => on.focused(row) },
      fields.map((field, side) => h("td", { ondrop: ondrop(side) }, pictures[side], field)),
      h("td", {}, remover),
      note,
    );
    return { element, fields, pictures, remover, note, shown: "" };
  }

  /** @param {string} id */
  const thumbnail = (id) =>
    h("img", {
      src: pictureAddress(id),
      alt: "",
      async onerror() {
        const response = await fetch(pictureAddress(id)).catch(() => null);
        if (response?.status === 404) draft.lost.add(id);
        draft.changed();
      },
    });

  /** Gives each row its line. One that has a line keeps it, and the focus with it. */
  function arrange() {
    const { rows } = draft.work;
    if (!rows[rows.length - 1]?.sides.every(isEmpty)) rows.push(emptyRow());
    const next = new Map(rows.map((row) => [row, lines.get(row) ?? line(row)]));
    for (const [row, { element }] of lines) if (!next.has(row)) element.remove();
    let here = body.firstElementChild;
    for (const { element } of next.values()) {
      if (element === here) here = here.nextElementSibling;
      else body.insertBefore(element, here);
    }
    lines = next;
  }

  /** @param {Map<Row, import("./rows.js").Outcome>} outcomes */
  function render(outcomes) {
    const { rows, languages } = draft.work;
    for (const [i, row] of rows.entries()) {
      const [parts, { note = "", blocks = false } = {}] = [lines.get(row), outcomes.get(row)];
      const shown = JSON.stringify([i, i === rows.length - 1, row.sides, note, languages]);
      if (!parts || parts.shown === shown) continue;
      parts.shown = shown;
      for (const [side, { text, picture }] of row.sides.entries()) {
        const field = parts.fields[side];
        const card = t(side ? "editor.secondCard" : "editor.firstCard", { n: i + 1 });
        if (field.value !== text) field.value = text;
        field.lang = languages[side];
        field.placeholder = picture
          ? t("editor.anyWords")
          : isEmpty(row.sides[1 - side]) || row.leftOut
            ? sideNames[side]
            : t("deck.twins");
        field.setAttribute("aria-label", card);
        field.setAttribute("aria-invalid", String(blocks));
        parts.pictures[side].setAttribute(
          "aria-label",
          t(picture ? "editor.changePicture" : "editor.addPicture", { card }),
        );
        refill(parts.pictures[side], picture, () => picture && thumbnail(picture));
      }
      parts.remover.setAttribute("aria-label", t("editor.remove", { n: i + 1 }));
      parts.remover.hidden = i === rows.length - 1;
      parts.element.className = note && "marked";
      const useIt = row.leftOut && h("button", { onclick: () => touch(row) }, t("editor.useIt"));
      fill(parts.note, note && h("span", {}, note), useIt);
    }
  }

  const headings = [...sideNames, t("editor.removeColumn"), t("editor.noteColumn")].map((heading, i) =>
    h("th", { scope: "col", class: i > 1 && "unseen" }, heading),
  );
  return {
    element: h("div", {}, h("table", { class: "rows" }, h("thead", {}, h("tr", {}, headings)), body), chooser.input),
    undo,
    arrange,
    render,
    /** @param {Row} row */
    focus: (row) => lines.get(row)?.fields[0].focus(),
  };
}
