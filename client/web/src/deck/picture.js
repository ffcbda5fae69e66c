// What a card's picture button does: it chooses a photo, or opens the one that is there.
import { pictureAddress } from "../cards/images.js";
import { checkbox } from "../design/fields.js";
import { h } from "../dom.js";
import { attempts, sheet } from "../frame.js";
import { t } from "../words.js";
import { edit, swapPicture } from "./changes.js";
import { addPhotos, turn } from "./photos.js";
import { picker } from "./picker.js";

/** @param {import("./draft.js").Draft} draft */
export function pictureChooser(draft) {
  /** @type {import("./photos.js").Place | undefined} */
  let place;
  const { input } = picker("", { name: "picture", accept: "image/*", multiple: true }, (files) =>
    addPhotos(draft, files, place),
  );

  /** @param {string} id of a row @param {number} side */
  function choose(id, side) {
    const own = draft.work.rows.find((row) => row.id === id)?.sides[side];
    place = { id, side };
    if (!own?.picture) return input.click();
    let { picture } = own;
    /** @param {Partial<import("./rows.js").Side>} change */
    const set = (change) => draft.step({ rows: edit(draft.work.rows, id, side, change) });
    const large = h("img", { class: "large", src: pictureAddress(picture), alt: own.text });
    const alone = checkbox("wordless", t("editor.wordless"), own.wordless);
    alone.input.addEventListener("change", () => set({ wordless: alone.input.checked }));
    const { alert, attempt } = attempts();
    const onclick = attempt(async () => {
      const turned = await turn(picture);
      draft.step({ rows: swapPicture(draft.work.rows, picture, turned) });
      [picture, large.src] = [turned, pictureAddress(turned)];
    });
    const buttons = [
      h("button", { onclick: () => input.click() }, t("editor.replacePicture")),
      h("button", { onclick: () => set({ picture: undefined, wordless: undefined }) }, t("editor.removePicture")),
    ];
    const dialog = sheet(
      t("editor.picture"),
      large,
      h("button", { onclick }, t("editor.turn")),
      alert,
      own.text.trim() && alone.field,
      h("div", { class: "row", onclick: () => dialog.close() }, buttons),
    );
  }
  return { input, choose };
}
