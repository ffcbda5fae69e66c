// The pages on which a deck is made, edited or copied.
import { Refusal } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { arrive } from "../identity.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { fetchLatest } from "./latest.js";
import { derived, workOf } from "./rows.js";

/**
 * The device's draft for a page of a deck, even one that was begun before the deck's later edits.
 * @param {Deck} latest @param {"edit" | "copy"} page @param {import("./history.js").Work} fresh
 */
async function draftOf(latest, page, fresh) {
  for (const path of Draft.paths()) {
    const [, id, kind] = path.split("/");
    if (kind !== page) continue;
    if (id === latest.id || (await fetchDeck(id).catch(() => null))?.latest === latest.id)
      return Draft.open(path, { ...fresh, base: fresh.base && id });
  }
  return Draft.open(`d/${latest.id}/${page}`, fresh);
}

/** @param {Visit} visit */
export async function newDeckPage(visit) {
  await arrive();
  editor(visit, t("editor.title"), Draft.open("new-deck", workOf({ name: "", pairs: [] })));
}

/** @param {Visit} visit */
export async function copyDeckPage(visit) {
  const [deck] = await Promise.all([fetchLatest(visit.id), arrive()]);
  // A built-in deck's pictures are its own. In a copy, each is paired with its word.
  const pictures = new Map(Object.entries(deck.pictures));
  const pairs = deck.pairs.map(
    ([one, other]) => /** @type {[string, string]} */ ([pictures.get(one) ?? one, deck.names?.[other] ?? other]),
  );
  const copy = workOf({ ...deck, id: undefined, pairs, name: derived("editor.copyOf", deck.name) });
  editor(visit, t("editor.copyTitle"), await draftOf(deck, "copy", copy));
}

/** @param {Visit} visit */
export async function editDeckPage(visit) {
  const [deck, my] = await Promise.all([fetchLatest(visit.id), mine()]);
  if (!my?.decks.some(({ id, adopted }) => id === deck.id && !adopted))
    throw new Refusal("forbidden", t("problems.maker_only"));
  editor(visit, t("editor.editTitle"), await draftOf(deck, "edit", workOf(deck)), deck);
}
