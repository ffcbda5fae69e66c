// A deck's own page: play it, pass it on, or start a class with it.
import { api, server } from "../api.js";
import { h, table } from "../dom.js";
import { attempts, go, page, panel } from "../frame.js";
import { asMe, callMe } from "../identity.js";
import { shareBox } from "../share.js";
import { starter } from "../start.js";
import { remember } from "../storage.js";
import { words } from "../words.js";

const say = words.deck;

/** @param {Deck} deck @returns {DeckSummary} */
export const summaryOf = ({ id, name, pairs }) => ({ id, name, pairs: pairs.length, picture: "📝" });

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
  /** @type {[Deck, Server]} */
  const [deck, settings] = await Promise.all([api(`decks/${id}`), server()]);
  const start = starter(settings, [summaryOf(deck)]);
  const { alert, attempt } = attempts();
  const onclick = attempt(async () => {
    await callMe(start.name.value);
    const { rows, cols, turnSeconds } = start.options.read();
    const made = await asMe("classes", { body: { deck: id, rows, cols, turnSeconds } });
    remember("classes", { id: made.id, name: `${deck.name}, ${words.profile.date(Date.now())}` });
    go(`c/${made.id}/teacher`);
  });
  show(
    ...page(
      deck.name,
      start.element,
      panel(
        words.class.start,
        h("p", {}, words.class.how),
        h("button", { class: "primary", onclick }, words.class.start),
        alert,
      ),
      panel(say.share, shareBox(settings, `d/${id}`, say.share)),
      panel(say.pairs(deck.pairs.length), pairTable(deck.pairs)),
    ),
  );
}
