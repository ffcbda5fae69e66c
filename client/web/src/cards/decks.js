// What a page knows of a deck, to draw its cards. A deck is no secret: which of its pairs are dealt, and where, is.
import { api } from "../api.js";
import { language } from "../words.js";
import { loneEmoji } from "./face.js";
import { imageAt, loadImages } from "./images.js";

/**
 * @typedef {object} Faces
 * @property {string[]} all
 * @property {boolean} builtIn whether all are pictures, which need no words
 * @property {Map<string, string>} pictures an emoji, for each face that has one or begins with one
 * @property {Map<string, string>} captions the words on a card, where they aren't its face
 * @property {Map<string, string>} names what a built-in deck's faces are called in the page's language
 * @property {Map<string, string>} images the id of a picture of the deck's own, for each face that has one
 * @property {(id: string) => string | undefined} addressOf such a picture, if it can be shown
 * @property {Set<string>} wordless those whose picture stands alone
 * @property {Map<string, string>} languages a tag, for each face whose side names one
 * @property {Map<string, {side?: number, partners: string[]}>} sides for each face whose partner is another. One that
 * is on both sides of the deck has no side, and a game has only one of its partners.
 */

/** A deck never changes. @type {Map<string, Promise<Faces>>} */
const known = new Map();

/** The names of each deck that has been read. @type {Map<string | undefined, Faces["names"]>} */
const named = new Map();

/** What a face is called on this page. @param {string} deck @param {string} face */
export const faceName = (deck, face) => named.get(deck)?.get(face) ?? face;

/** A built-in one comes with its names. @param {string} id @param {string} [lang] @returns {Promise<Deck>} */
export const fetchDeck = (id, lang = language) => api(`decks/${id}?lang=${lang}`);

/** It never fails: a game can outlive its deck, and the faces' own words will do. @param {string} deck */
export function facesOf(deck) {
  const faces =
    known.get(deck) ??
    fetchDeck(deck).then(withImages, () => {
      known.delete(deck);
      return readFaces({ pairs: [] });
    });
  known.set(deck, faces);
  return faces;
}

/** @param {Deck} deck */
async function withImages(deck) {
  const faces = readFaces(deck);
  await loadImages(faces.all.flatMap((face) => faces.images.get(face) ?? []));
  return faces;
}

/** @param {Pick<Deck, "pairs"> & Partial<Deck>} deck @param {Faces["addressOf"]} [addressOf] @returns {Faces} */
export function readFaces(deck, addressOf = imageAt) {
  const { pairs, images = {}, wordless, languages = [] } = deck;
  const [pictures, names] = [deck.pictures, deck.names].map((byFace) => new Map(Object.entries(byFace ?? {})));
  const [builtIn, captions] = [pictures.size > 0, new Map(names)];
  named.set(deck.id, names);
  /** @type {Faces["sides"]} */
  const sides = new Map();
  /** @type {Faces["languages"]} */
  const spoken = new Map();
  for (const pair of pairs) {
    for (const [side, face] of pair.entries()) {
      const [first, ...rest] = face.split(" ");
      if (rest.length > 0 && loneEmoji.test(first) && rest.some((word) => /\p{L}/u.test(word)) && !(face in images)) {
        pictures.set(face, first);
        captions.set(face, rest.join(" "));
      }
      if (languages[side] && !spoken.has(face)) spoken.set(face, languages[side]);
      if (pair[0] === pair[1]) continue;
      const before = sides.get(face) ?? { side, partners: [] };
      sides.set(face, {
        side: before.side === side ? side : undefined,
        partners: [...before.partners, pair[1 - side]],
      });
    }
  }
  return {
    all: [...new Set(pairs.flat())],
    builtIn,
    pictures,
    captions,
    names,
    images: new Map(Object.entries(images)),
    addressOf,
    wordless: new Set(wordless),
    languages: spoken,
    sides,
  };
}
