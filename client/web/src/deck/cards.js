// A deck's pairs as the cards that they will be, face up.
import { readFaces } from "../cards/decks.js";
import { fitFace, showFace } from "../cards/face.js";
import { pictureAddress } from "../cards/images.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** Their words are fitted once they are on the page. @param {Parameters<typeof readFaces>[0]} deck */
export function pairCards(deck) {
  const faces = readFaces(deck, (id) => id && pictureAddress(id));
  return deck.pairs.map((pair) => {
    const fronts = pair.map((face) => showFace(h("span", { class: "front" }), faces, face));
    const sizes = new ResizeObserver(() => {
      for (const front of fronts) {
        const share = fitFace(front, faces.builtIn ? 12 : 18) / front.offsetWidth;
        const text = /** @type {HTMLElement | null} */ (front.querySelector(".text"));
        if (text && share) text.style.fontSize = `calc(var(--side) * ${share})`; // so that it grows with the card, on paper
      }
    });
    sizes.observe(fronts[0]);
    return h("li", { class: pair[0] === pair[1] && "twins" }, fronts);
  });
}

export const sideNames = [t("deck.oneCard"), t("deck.partner")];
