// A deck's pairs as the cards that they will be, face up.
import { readFaces } from "../cards/decks.js";
import { fitFace, showFace } from "../cards/face.js";
import { pictureAddress } from "../cards/images.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** Their words are fitted once they are on the page. @param {Parameters<typeof readFaces>[0]} deck @param {boolean} [twice] whether twins are both shown */
export function pairCards(deck, twice) {
  const faces = readFaces(deck, (id) => id && pictureAddress(id));
  return deck.pairs.map((pair) => {
    const shown = twice ? pair : [...new Set(pair)];
    const fronts = shown.map((face) => showFace(h("span", { class: "front" }), faces, face));
    const sizes = new ResizeObserver(() => {
      for (const front of fronts) fitFace(front, faces.builtIn ? 12 : 18);
    });
    sizes.observe(fronts[0]);
    return h("li", {}, fronts);
  });
}

export const sideNames = [t("deck.oneCard"), t("deck.partner")];
