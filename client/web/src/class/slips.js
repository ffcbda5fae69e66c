// Who slips on which pair, and a deck of the pairs that need work.

import { faceName, facesOf } from "../cards/decks.js";
import { derived } from "../deck/rows.js";
import { h, refill } from "../dom.js";
import { attempts, go } from "../frame.js";
import { asMe } from "../identity.js";
import { panel } from "../layout.js";
import { locale, section, t } from "../words.js";
import { latestDeck } from "./fields.js";

/** The body that saves some of a deck's pairs as a deck, with their pictures and languages. @param {Deck | null} deck @param {string[][]} pairs */
function partOf(deck, pairs) {
  const faces = new Set(pairs.flat());
  const emoji = new Map(Object.entries(deck?.pictures ?? {})); // a built-in deck's
  return {
    pairs: pairs.map((pair) =>
      pair.map((face) => (emoji.has(face) ? `${emoji.get(face)} ${deck?.names?.[face]}` : face)),
    ),
    images: Object.fromEntries(Object.entries(deck?.images ?? {}).filter(([face]) => faces.has(face))),
    wordless: deck?.wordless?.filter((face) => faces.has(face)),
    languages: deck?.languages,
  };
}

/** @param {ClassReport} report */
function grid({ deck, slips, grid, pupils }) {
  /** @param {Child} name @param {number[]} counts @param {boolean} [shaded] */
  const row = (name, counts, shaded) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      counts.map((n) => h("td", { "data-slips": shaded && Math.min(n, 3) }, n || "")),
    );
  const headings = slips.map(({ pair }) =>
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

export function slips() {
  const { alert, attempt } = attempts();
  /** @type {ClassReport} */
  let shown;
  const onclick = attempt(async () => {
    const deck = await latestDeck(shown.deck);
    const pairs = shown.slips.map(({ pair }) => pair);
    const body = { name: derived("class.practice", deck?.name ?? shown.name), ...partOf(deck, pairs) };
    go(`d/${(await asMe("decks", { body })).id}`);
  });
  const practise = h("button", { onclick }, t("class.practise"));
  const table = h("div", { class: "slips", tabindex: 0, role: "group", "aria-label": t("class.slips") });

  /** @param {ClassReport} report */
  async function render(report) {
    shown = report;
    if (report.deck in section("decks.*")) await facesOf(report.deck); // for its names
    practise.hidden = report.slips.length < 2; // no deck has fewer
    const cells = [report.slips, report.grid, report.roster.map(({ name }) => name)];
    refill(table, cells, () => (report.slips.length > 0 ? grid(report) : h("p", { class: "quiet" }, t("class.none"))));
  }
  return {
    element: panel(t("class.slips"), h("p", { class: "quiet" }, t("class.slipsHow")), practise, alert, table),
    render,
  };
}
