// Shows large the cards that are up, for a board on which they are too small to read.
import { h, refill } from "../dom.js";
import { fitFace, showFace } from "./face.js";

/** @param {import("./decks.js").Faces} faces */
export function spotlight(faces) {
  const element = h("div", { class: "spotlight", "aria-hidden": "true" });

  /** @param {import("./board.js").CardLook[]} looks */
  function render(looks) {
    refill(element, [looks, innerWidth, innerHeight], () =>
      looks.map(({ look, face, owner }) => {
        const front = h("span", { class: "front", "data-shown": look, "data-seat": owner });
        return showFace(front, faces, face ?? "");
      }),
    );
    for (const front of /** @type {HTMLCollectionOf<HTMLElement>} */ (element.children)) {
      if (front.querySelector(".text[style]")) continue;
      fitFace(front, faces.builtIn ? 13 : 0.3 * front.clientHeight);
    }
  }
  return { element, render };
}
