// What a page knows of a deck, to draw its cards. A deck is no secret: which of its pairs are dealt, and where, is.
import { api } from "../api.js";

/**
 * @typedef {object} Faces
 * @property {string[]} all
 * @property {Map<string, string>} pictures an emoji, for each face that has one
 * @property {Map<string, {side?: number, partners: string[]}>} sides for each face whose partner is another. One that
 * is on both sides of the deck has no side, and a game has only one of its partners.
 */

/** A deck never changes. @type {Map<string, Promise<Faces>>} */
const known = new Map();

/** It never fails: a game can outlive its deck, and the faces' own words will do. @param {string} deck */
export function facesOf(deck) {
  const faces =
    known.get(deck) ??
    api(`decks/${deck}`).then(read, () => {
      known.delete(deck);
      return read({ pairs: [], pictures: {} });
    });
  known.set(deck, faces);
  return faces;
}

/** @param {Pick<Deck, "pairs" | "pictures">} deck @returns {Faces} */
function read({ pairs, pictures }) {
  /** @type {Faces["sides"]} */
  const sides = new Map();
  for (const pair of pairs.filter(([one, other]) => one !== other)) {
    for (const [side, face] of pair.entries()) {
      const before = sides.get(face) ?? { side, partners: [] };
      sides.set(face, {
        side: before.side === side ? side : undefined,
        partners: [...before.partners, pair[1 - side]],
      });
    }
  }
  return { all: [...new Set(pairs.flat())], pictures: new Map(Object.entries(pictures ?? {})), sides };
}
