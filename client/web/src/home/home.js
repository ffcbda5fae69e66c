// The home page: start a game, go back to one, or watch one.

import { api, framed, href, server } from "../api.js";
import { miniBoard } from "../cards/mini-board.js";
import { field } from "../design/fields.js";
import { mascot } from "../design/mascot.js";
import { fill, h } from "../dom.js";
import { attempts, footer, go, link, storageNotice } from "../frame.js";
import { me } from "../identity.js";
import { panel, topBar } from "../layout.js";
import { classLine, deckLine, joinedLine, myRoomLine } from "../lines.js";
import { mineWithGuests } from "../me/mine.js";
import { thisTab } from "../storage.js";
import { t } from "../words.js";
import { lobby } from "./lobby.js";
import { lastChosen, starter } from "./start.js";

/** So many of a list are on the home page, and the rest on the visitor's own. */
const few = 4;

/** @param {Visit} visit */
export async function homePage({ show, signal }) {
  if (framed && window.name.endsWith("/play")) {
    // The frame holds a deck, whose page has named it. That is its home.
    thisTab.set(window.name, null);
    return go(window.name, true);
  }
  const [settings, my] = await Promise.all([server(), mineWithGuests().catch(() => null)]); // one can play without the lists
  const { rooms = [], decks = [], classes = [], joined = [] } = my ?? {};
  const start = starter(settings, [
    ...settings.decks,
    ...decks.filter(({ id }, i) => i < few || id === lastChosen().deck),
  ]);
  const table = h("div", { class: "showcase" });
  const learn = link("", t("vocabulary.choose"), "button");
  function lay() {
    fill(table, showcase(start.read(), start.deck()), mascot("hello"));
    learn.href = href(`d/${(start.deck().sample ? start.deck() : settings.decks[0]).id}#vocabulary`);
  }
  start.element.addEventListener("change", lay);
  lay();
  const shared = settings.private ? null : lobby(signal);
  document.title = "flipside";
  show(
    topBar(shared?.links),
    h(
      "main",
      { class: "page home" },
      h(
        "div",
        { class: "stack welcome" },
        h("h1", { tabindex: -1 }, t("home.tagline")),
        storageNotice(),
        latest(t("home.own"), rooms.filter(worthShowing).map(myRoomLine)),
        table,
      ),
      start.element,
      codeForm(),
      h(
        "div",
        { class: "shelves" },
        latest(t("home.decks"), decks.map(deckLine)),
        latest(t("home.classes"), [...classes.map(classLine), ...joined.map(joinedLine)]),
        panel(t("vocabulary.title"), h("p", {}, t("vocabulary.how")), learn),
        panel(t("home.together"), h("p", {}, t("home.togetherHow")), link("new-class", t("class.start"), "button")),
      ),
      shared?.element, // last, so that it moves nothing from under a finger as it changes
    ),
    footer(),
  );
}

/** The chosen cards, part of the way through a game. @param {Options} options @param {DeckSummary} deck */
function showcase({ rows = 3, cols = 4 }, { sample = ["A", "B", "C"] }) {
  const n = rows * cols;
  /** @type {import("../cards/miniature.js").Mini[]} */
  const cards = Array(n).fill(null);
  for (const [i, share] of [0.06, 0.66, 0.46, 0.84, 0.36].slice(0, n / 2).entries())
    cards[Math.floor(share * n)] = { emoji: sample[i >> 1], owner: i < 4 ? i >> 1 : null };
  return miniBoard({ rows, cols }, cards);
}

/** A room whose game is over is worth going back to if it is kept, somebody waits there, or it ended while the visitor was away. @param {Room} room */
function worthShowing({ phase, kept, players, ending, winners }) {
  const won = winners?.some((seat) => players[seat]?.id === me()?.id);
  return phase !== "over" || kept || players.some((p) => p?.rematch) || (ending === "claim" && !won);
}

/** The first few lines, and the way to the rest. @param {string} title @param {Element[]} lines */
function latest(title, lines) {
  const rest = lines.length > few && h("li", {}, link("me", t("home.all", { n: lines.length })));
  return lines.length > 0 && panel(title, h("ul", { class: "list" }, lines.slice(0, few), rest));
}

function codeForm() {
  const code = h("input", {
    name: "code",
    dir: "ltr",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    const value = code.value.normalize("NFKC"); // some keyboards type full-width letters
    const [address] = value.split(/[?#]/); // a whole link will do too, whatever an app has added to it
    const linked = address.match(/.*\/([rwcdg]\/[a-z\d]+)/i)?.[1];
    const typed = address.replace(/[^\p{L}\p{Nd}]|ー/gu, "");
    const key = value.match(/\/key\/?#(\S+)/)?.[1] ?? (/^[a-z\p{Nd}]{8}$/iu.test(typed) && typed);
    if (key) go(`key#${key}`);
    else if (linked) go(linked[0].toLowerCase() + linked.slice(1));
    else if (typed) {
      const found = await api(`codes/${encodeURIComponent(typed)}`);
      go(found.class ? `c/${found.class}` : `r/${found.room}`);
    }
  });
  const button = h("button", {}, t("home.join"));
  return h("form", { class: "panel inline code", onsubmit }, field(t("home.code"), code), button, alert);
}
