// A deck's own page: see its cards, play it, pass it on, change it, or start a class with it.
import { api, href, server } from "../api.js";
import { h, table } from "../dom.js";
import { attempts, columns, confirmFirst, go, link, page, panel } from "../frame.js";
import { starter } from "../home/start.js";
import { asMe } from "../identity.js";
import { words } from "../later-words.js";
import { keyOffer } from "../me/key.js";
import { mine } from "../me/mine.js";
import { shareBox } from "../share.js";
import { pairCards } from "./cards.js";

const say = words.deck;
/** Any more pairs than this are only listed. */
const mostCards = 100;

/** @param {Deck} deck */
function cards(deck) {
  const shown = pairCards({ ...deck, pairs: deck.pairs.slice(0, mostCards) });
  const rest = deck.pairs
    .slice(mostCards)
    .map((pair) => pair.map((face, side) => h("bdi", { lang: deck.languages?.[side] || undefined }, face)));
  return h(
    "div",
    { class: "pairs", tabindex: 0, role: "group", "aria-label": say.pairs(deck.pairs.length) },
    h("ul", { class: "faces" }, shown),
    rest.length > 0 && table(say.sides, rest),
  );
}

/** @param {Deck} deck @param {boolean} own */
function changes({ id, name }, own) {
  const { alert, attempt } = attempts();
  const remove = attempt(async () => {
    await asMe(`decks/${id}`, { method: "DELETE" });
    go("me", true);
  });
  const ask = (/** @type {Event} */ event) =>
    confirmFirst(say.removeAsk(name), say.remove, () => remove(event), say.removeCost);
  const buttons = [
    own && link(`d/${id}/edit`, say.edit, "button"),
    link(`d/${id}/copy`, say.copy, "button"),
    h("a", { class: "button", href: href(`api/v1/decks/${id}/pairs.csv`), download: `${name}.csv` }, say.download),
    own && h("button", { class: "danger", onclick: ask }, say.remove),
  ];
  return [h("div", { class: "row" }, buttons), alert];
}

/** @param {Visit} visit */
export async function deckPage({ id, show, signal }) {
  /** @type {[Deck, Server, Mine | null]} */
  const [deck, settings, my] = await Promise.all([api(`decks/${id}`), server(), mine().catch(() => null)]);
  if (signal.aborted) return;
  if (deck.latest) return go(`d/${deck.latest}`, true);
  const listed = my?.decks.find((made) => made.id === id);
  const start = starter(settings, [{ ...deck, pairs: deck.pairs.length }]);
  show(
    ...page(
      deck.name,
      panel(say.pairs(deck.pairs.length), cards(deck), changes(deck, Boolean(listed && !listed.adopted))),
      columns(
        [start.element],
        [
          panel(say.share, shareBox(settings, `d/${id}`, say.share)),
          panel(
            words.home.together,
            h("p", {}, words.home.togetherHow),
            link(`d/${id}/class`, words.class.start, "button"),
          ),
        ],
      ),
      listed && !my?.hasKey && keyOffer(words.key.offerForDeck),
    ),
  );
}
