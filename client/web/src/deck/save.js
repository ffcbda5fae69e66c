// Saves a draft as one deck, however often an answer is lost, and over no edit that its maker hasn't seen.
import { newKey, Refusal, refused } from "../api.js";
import { asMe } from "../identity.js";
import { rebased } from "./history.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** The draft keeps the request until it has had an answer. @param {Draft} draft @returns {Promise<string>} */
async function send(draft) {
  try {
    const { id } = await asMe("decks", draft.sent);
    draft.sent = undefined;
    return id;
  } catch (error) {
    if (error instanceof Refusal && !/unavailable|rate_limited/.test(error.code)) draft.sent = undefined;
    throw error;
  } finally {
    draft.keep();
  }
}

/** @param {Draft} draft @param {object} deck @param {boolean} [apart] from the one that it would replace @returns {Promise<string>} its id */
export async function saveDraft(draft, deck, apart) {
  function request() {
    const replaces = apart ? undefined : draft.work.base;
    return { ...deck, replaces, ifLatest: Boolean(replaces) };
  }
  if (draft.sent && JSON.stringify(draft.sent.body) !== JSON.stringify(request())) {
    // She has gone on since. What the last try made is found by making it again, and this is an edit of that.
    const made = await send(draft).catch((error) => (draft.sent ? Promise.reject(error) : ""));
    if (made) draft.move((history) => rebased(history, made));
    apart &&= !made;
  }
  draft.sent ??= { key: newKey(), body: request() };
  draft.keep();
  return send(draft).catch((error) =>
    refused(error, "deck_not_found") && !apart ? saveDraft(draft, deck, true) : Promise.reject(error),
  );
}
