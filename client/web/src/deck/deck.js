// A deck's own page: see its cards, play it, pass it on, change it, or start a class with it.
import { framed, href, server } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { table } from "../design/table.js";
import { h, setText } from "../dom.js";
import { attempts, confirmFirst, go, link } from "../frame.js";
import { starter } from "../home/start.js";
import { asMe } from "../identity.js";
import { columns, page, panel } from "../layout.js";
import { keyOffer } from "../me/key.js";
import { mine } from "../me/mine.js";
import { shareBox } from "../share.js";
import { t } from "../words.js";
import { pairCards, sideNames } from "./cards.js";
import { embedPanel } from "./embed.js";
import { vocabularyPanel } from "./vocabulary.js";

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
    { class: "pairs", tabindex: 0, role: "group", "aria-label": t("deck.pairs", { count: deck.pairs.length }) },
    h("ul", { class: "faces" }, shown),
    rest.length > 0 && table(sideNames, rest),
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
    confirmFirst(t("deck.removeAsk", { name }), t("deck.remove"), () => remove(event), t("deck.removeCost"));
  const buttons = [
    own && link(`d/${id}/edit`, t("deck.edit"), "button"),
    link(`d/${id}/copy`, t("deck.copy"), "button"),
    h(
      "a",
      { class: "button", href: href(`api/v1/decks/${id}/pairs.csv?latest=true`), download: `${name}.csv` },
      t("deck.download"),
    ),
    own && h("button", { class: "danger", onclick: ask }, t("deck.remove")),
  ];
  return [h("div", { class: "row" }, buttons), alert];
}

/** @param {Visit} visit */
export async function deckPage({ id, show, signal }) {
  /** @type {[Deck, Server, Mine | null]} */
  const [deck, settings, my] = await Promise.all([fetchDeck(id), server(), mine().catch(() => null)]);
  if (signal.aborted) return;
  if (deck.latest) return go(`d/${deck.latest}`, true);
  const listed = my?.decks.find((made) => made.id === id);
  const start = starter(settings, [{ ...deck, pairs: deck.pairs.length }]);
  const vocabulary = deck.names && vocabularyPanel(deck);
  const dealt = h("p", { class: "quiet" });
  function tellDealt() {
    const { rows = 0, cols = 0 } = start.read();
    const [n, all] = [(rows * cols) / 2, deck.pairs.length];
    setText(dealt, n < all ? t("deck.dealt", { n, all }) : "");
  }
  start.element.addEventListener("change", tellDealt);
  tellDealt();
  const own = Boolean(listed && !listed.adopted && !framed);
  const pairs = panel(t("deck.pairs", { count: deck.pairs.length }), dealt, cards(deck), changes(deck, own));
  pairs.classList.add("cutouts");
  show(
    ...page(
      deck.name,
      pairs,
      columns(
        [start.element, vocabulary],
        [
          panel(t("deck.share"), shareBox(settings, `d/${id}`, t("deck.share"))),
          embedPanel(settings, deck),
          panel(
            t("home.together"),
            h("p", {}, t("home.togetherHow")),
            link(`d/${id}/class`, t("class.start"), "button"),
          ),
        ],
      ),
      listed && !my?.hasKey && keyOffer(t("key.offerForDeck")),
    ),
  );
  if (vocabulary && location.hash === "#vocabulary") {
    vocabulary.scrollIntoView({ block: "center" });
    vocabulary.querySelector("select")?.focus({ preventScroll: true });
  }
}
