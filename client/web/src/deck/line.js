// One row of the editor's table, to type in, paste into and drop pictures on.

import { pictureAddress } from "../cards/images.js";
import { fill, h, refill } from "../dom.js";
import { t } from "../words.js";
import { sideNames } from "./cards.js";
import { cellsOf, edit } from "./changes.js";
import { addPhotos, isPicture } from "./photos.js";
import { isEmpty } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */

/**
 * @typedef {object} Handlers
 * @property {(text: string, place: import("./photos.js").Place) => void} pasted
 * @property {(id: string) => void} focused
 * @property {(id: string) => void} next
 * @property {(id: string) => void} remove
 * @property {(id: string, side: number) => void} choosePicture
 */

/** What is typed in a field is one step, until the focus leaves it. */
let visits = 0;

/** @param {import("./draft.js").Draft} draft @param {string} id @param {Handlers} on */
export function line(draft, id, on) {
  /** @type {Row | undefined} */
  let shown;
  let looks = "";

  /** One line is a face, and two cells are a pair. @param {ClipboardEvent} event @param {number} side */
  function paste(event, side) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const photos = text ? [] : [...(event.clipboardData?.files ?? [])].filter(isPicture);
    const [down, across] = [cellsOf(text), text.trimEnd().split("\t")];
    if (photos.length === 0 && down.length === 1 && across.length === 1) return;
    event.preventDefault();
    if (photos.length > 0) addPhotos(draft, photos, { id, side });
    else if (down.length > 1 || across.length > 2) on.pasted(text, { id, side });
    else draft.step({ rows: edit(edit(draft.work.rows, id, 0, { text: across[0] }), id, 1, { text: across[1] }) });
  }

  /** @param {DragEvent} event @param {number} side */
  function drop(event, side) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || !files.every(isPicture)) return;
    event.preventDefault();
    addPhotos(draft, files, { id, side });
  }

  /** @type {HTMLInputElement[]} */
  const fields = [0, 1].map((side) =>
    h("input", {
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "none",
      enterkeyhint: "next",
      onfocus: () => visits++,
      oninput: ({ target }) =>
        draft.step(
          { rows: edit(draft.work.rows, id, side, { text: target.value }) },
          { kind: `${id} ${side} ${visits}` },
        ),
      onpaste: (event) => paste(event, side),
      onkeydown: ({ key, isComposing }) =>
        key === "Enter" && !isComposing && (side === 0 ? fields[1].focus() : on.next(id)),
    }),
  );
  const pictures = [0, 1].map((side) => h("button", { class: "thumb", onclick: () => on.choosePicture(id, side) }));
  const remover = h("button", { class: "tool remover", onclick: () => on.remove(id) });
  const remark = h("td", { class: "note" });
  const element = h(
    "tr",
    { onfocusin: () => on.focused(id) },
    fields.map((field, side) => h("td", { ondrop: (event) => drop(event, side) }, pictures[side], field)),
    h("td", {}, remover),
    remark,
  );

  /** @param {string} picture */
  const thumbnail = (picture) =>
    h("img", {
      src: pictureAddress(picture),
      alt: "",
      async onerror() {
        const response = await fetch(pictureAddress(picture)).catch(() => null);
        if (response?.status === 404) draft.lost.add(picture);
        draft.changed();
      },
    });

  function use() {
    draft.step({ rows: edit(draft.work.rows, id, 0, {}) });
    pictures[0].focus();
  }

  /** @param {Row} row @param {number} at @param {import("./rows.js").Outcome} [outcome] */
  function render(row, at, { note = "", blocks = false } = {}) {
    const { rows, languages } = draft.work;
    const [before, last] = [looks, at === rows.length - 1];
    looks = String([at, last, note, languages]);
    if (row === shown && looks === before) return;
    shown = row;
    for (const [side, { text, picture }] of row.sides.entries()) {
      const field = fields[side];
      const card = t(side ? "editor.secondCard" : "editor.firstCard", { n: at + 1 });
      const unpictured = isEmpty(row.sides[1 - side]) || row.leftOut ? sideNames[side] : t("deck.twins");
      if (field.value !== text) field.value = text;
      field.lang = languages[side];
      field.placeholder = picture ? t("editor.anyWords") : unpictured;
      field.setAttribute("aria-label", card);
      field.setAttribute("aria-invalid", String(blocks));
      pictures[side].setAttribute("aria-label", t(picture ? "editor.changePicture" : "editor.addPicture", { card }));
      refill(pictures[side], picture, () => picture && thumbnail(picture));
    }
    remover.setAttribute("aria-label", t("editor.remove", { n: at + 1 }));
    remover.hidden = last;
    element.className = note && "marked";
    fill(remark, note && h("span", {}, note), row.leftOut && h("button", { onclick: use }, t("editor.useIt")));
  }

  return { element, fields, pictures, remover, render };
}
