// A deck's own page: play it, pass it on, or start a class with it.
import { api, server } from "../api.js";
import { h, table } from "../dom.js";
import { attempts, columns, go, page, panel } from "../frame.js";
import { starter } from "../home/start.js";
import { asMe } from "../identity.js";
import { keyOffer } from "../me/key.js";
import { mine } from "../me/mine.js";
import { callMe } from "../name.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";

const say = words.deck;

/** @param {[string, string][]} pairs */
export function pairTable(pairs) {
  const rows = pairs.map((pair) => pair.map((face) => h("bdi", {}, face)));
  return h(
    "div",
    { class: "pairs", tabindex: 0, role: "group", "aria-label": say.pairs(pairs.length) },
    table(say.sides, rows),
  );
}

/** @param {Visit} visit */
export async function deckPage({ id, show }) {
  /** @type {[Deck, Server, Mine | null]} */
  const [deck, settings, my] = await Promise.all([api(`decks/${id}`), server(), mine().catch(() => null)]);
  const start = starter(settings, [{ ...deck, pairs: deck.pairs.length }]);
  const { alert, attempt } = attempts();
  const onclick = attempt(async () => {
    await callMe(start.name.value);
    const { rows, cols, turnSeconds } = start.read();
    const made = await asMe("classes", { body: { deck: id, rows, cols, turnSeconds } });
    go(`c/${made.id}/teacher`);
  });
  show(
    ...page(
      deck.name,
      my && !my.hasKey && my.decks.some((made) => made.id === id) && keyOffer(words.key.offerForDeck),
      columns(
        [
          start.element,
          panel(words.class.start, h("p", {}, words.class.how), h("button", { onclick }, words.class.start), alert),
        ],
        [
          panel(say.pairs(deck.pairs.length), pairTable(deck.pairs)),
          panel(say.share, shareBox(settings, `d/${id}`, say.share)),
        ],
      ),
    ),
  );
}
