// Saves a draft as one deck, however often an answer is lost, and over no edit that its maker hasn't seen.
import { newKey, Refusal, refused } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { asMe } from "../identity.js";
import { mine } from "../me/mine.js";
import { rebased } from "./history.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {Pick<Deck, "name" | "pairs"> & Partial<Deck>} NewDeck */

const alike = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
  JSON.stringify(one) === JSON.stringify(other);

/**
 * Looks whether a save that had no answer made its deck. If so, the draft is an edit of that from now on.
 * @param {Draft} draft @param {NewDeck} deck as it is now @returns {Promise<string | undefined>} its id, if nothing has changed since
 */
export async function settleSave(draft, deck) {
  const sent = draft.sent?.deck;
  if (!sent) return undefined;
  for (const { id, name, pairs, adopted } of (await mine())?.decks ?? []) {
    if (adopted || id === draft.work.base || name !== sent.name || pairs !== sent.pairs.length) continue;
    const made = await fetchDeck(id);
    if (
      !alike(made.pairs, sent.pairs) ||
      Object.keys(sent.images ?? {}).some((face) => made.images?.[face] !== sent.images?.[face])
    )
      continue;
    draft.sent = undefined;
    draft.move((history) => rebased(history, id));
    return alike(sent, deck) ? id : undefined;
  }
  return undefined;
}

/** @param {Draft} draft @param {NewDeck} deck @param {boolean} [apart] from the one that it would replace @returns {Promise<string>} its id */
export async function saveDraft(draft, deck, apart) {
  const settled = await settleSave(draft, deck);
  if (settled) return settled;
  const replaces = apart ? undefined : draft.work.base;
  // The last try may still be on its way, and with the same key the two make one deck.
  if (!draft.sent || !alike([draft.sent.deck, draft.sent.replaces], [deck, replaces]))
    draft.sent = { key: newKey(), deck, replaces };
  draft.keep();
  try {
    return (await asMe("decks", { key: draft.sent.key, body: { ...deck, replaces, ifLatest: Boolean(replaces) } })).id;
  } catch (error) {
    if (error instanceof Refusal && error.code !== "unavailable") draft.sent = undefined;
    if (refused(error, "deck_not_found") && replaces) return saveDraft(draft, deck, true); // it has been deleted meanwhile
    draft.keep();
    throw error;
  }
}
