// A deck as it is now. A link, or a page that was left open, may name it as it was before an edit.
import { fetchDeck } from "../cards/decks.js";

/** @param {string} id */
export async function fetchLatest(id) {
  const deck = await fetchDeck(id);
  return deck.latest ? fetchDeck(deck.latest) : deck;
}
