// Who misses which pair, and a deck of the pairs that need work.

import { faceName, facesOf } from "../cards/decks.js";
import { derived } from "../deck/rows.js";
import { h, refill, setText } from "../dom.js";
import { attempts, go } from "../frame.js";
import { asMe } from "../identity.js";
import { locale, section, t } from "../words.js";
import { latestDeck } from "./fields.js";

/** The body that saves some decks' pairs as a deck, with their pictures and languages. @param {Deck[]} decks @param {string[][]} pairs */
function partOf(decks, pairs) {
  const faces = new Set(pairs.flat());
  const builtIn = (/** @type {string} */ face) => decks.find(({ pictures }) => Object.keys(pictures).includes(face));
  const [languages, ...others] = new Set(decks.map(({ languages }) => JSON.stringify(languages)));
  return {
    pairs: pairs.map((pair) =>
      pair.map((face) => {
        const deck = builtIn(face);
        return deck ? `${deck.pictures[face]} ${deck.names?.[face]}` : face;
      }),
    ),
    images: Object.fromEntries(
      decks.flatMap(({ images }) => Object.entries(images ?? {})).filter(([face]) => faces.has(face)),
    ),
    wordless: [...new Set(decks.flatMap(({ wordless }) => wordless ?? []))].filter((face) => faces.has(face)),
    languages: languages && others.length === 0 ? decks[0].languages : undefined,
  };
}

/** @param {ClassReport} report */
function grid({ slips, grid, pupils }) {
  /** @param {Child} name @param {number[]} counts @param {boolean} [shaded] */
  const row = (name, counts, shaded) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      counts.map((n) => h("td", { "data-slips": shaded && Math.min(n, 3) }, n || "")),
    );
  const headings = slips.map(({ pair, deck = "" }) =>
    h(
      "th",
      { scope: "col" },
      [...new Set(pair)].map((face) => [h("bdi", {}, faceName(deck, face)), " "]),
    ),
  );
  const byName = [...pupils].sort((a, b) => a.name.localeCompare(b.name, locale)); // so that a row stays where it is
  const all = slips.map(({ slips }) => slips);
  const rows = byName.map(({ id, name }) => row(h("bdi", {}, name || t("common.somebody")), grid[id] ?? [], true));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("columns.player")), headings)),
    h("tbody", {}, row(t("class.everybody"), all), rows),
  );
}

/** Those that its pairs were dealt from. @param {ClassReport} report */
const decksIn = ({ slips }) => [...new Set(slips.flatMap(({ deck }) => deck ?? []))];

export function slips() {
  const { alert, attempt } = attempts();
  /** @type {ClassReport} */
  let shown;
  const onclick = attempt(async () => {
    const pairs = shown.slips.map(({ pair }) => pair);
    const decks = (await Promise.all(decksIn(shown).map(latestDeck))).flatMap((deck) => deck ?? []);
    const body = {
      name: derived("class.practice", decks.length === 1 ? decks[0].name : shown.name),
      ...partOf(decks, pairs),
    };
    go(`d/${(await asMe("decks", { body })).id}`);
  });
  const practise = h("button", { onclick }, t("class.practise"));
  const table = h("div", { class: "slips", tabindex: 0, role: "group" });
  const [title, how] = [h("h2"), h("p", { class: "quiet" })];

  /** @param {import("./lessons.js").Shown} report */
  async function render(report) {
    shown = report;
    await Promise.all(decksIn(report).map((deck) => deck in section("decks.*") && facesOf(deck))); // for their names
    if (shown !== report) return;
    const faceUp = report.pupils.length > 0 ? report.faceUp : (report.of ?? report).open;
    const heading = faceUp ? t("class.misses") : t("class.slips");
    setText(title, heading);
    table.setAttribute("aria-label", heading);
    setText(how, faceUp ? t("class.missesHow") : t("class.slipsHow"));
    practise.hidden = report.slips.length < 2; // no deck has fewer
    const none = report.pupils.length > 0 ? t("class.noMisses") : t("class.none");
    const cells = [report.slips, report.grid, report.roster.map(({ name }) => name), none];
    refill(table, cells, () => (report.slips.length > 0 ? grid(report) : h("p", { class: "quiet" }, none)));
  }
  return { element: h("section", { class: "panel" }, title, how, practise, alert, table), render };
}
