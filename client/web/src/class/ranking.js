// A class's results, for its teacher.
import { radios } from "../design/fields.js";
import { h, refill, table } from "../dom.js";
import { attempts, panel } from "../frame.js";
import { words } from "../later-words.js";

const say = words.class;

/** @param {import("./teacher.js").Desk} desk */
export function ranking(desk) {
  const span = radios("span", say.results, Object.entries(say.spans));
  const results = h("div", { class: "ranked" });
  const { alert, attempt } = attempts();
  /** @type {ClassReport} */
  let shown;
  span.field.addEventListener("change", () => render(shown));
  const download = attempt(async () => {
    const url = URL.createObjectURL(await desk.call("/results.csv", { file: true }));
    h("a", { href: url, download: `${shown.name || "results"}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
  });

  /** @param {ClassReport} report */
  function render(report) {
    shown = report;
    span.field.hidden = report.lesson < 2;
    const pupils = span.value() === "latest" ? report.latest : report.pupils;
    const { rank, player, games, wins, pairs, perPair } = words.columns;
    const alone = report.seats === 1;
    refill(results, pupils, () => {
      if (pupils.length === 0) return h("p", { class: "quiet" }, say.none);
      const rows = pupils.map((p) => [
        p.rank,
        h("bdi", {}, p.name || words.somebody),
        p.games,
        alone ? p.pairs : p.wins,
        p.pairs ? (p.turns / p.pairs).toFixed(2) : "–",
      ]);
      const how = !alone && h("p", { class: "quiet" }, say.ranking);
      return [table([rank, player, games, alone ? pairs : wins, perPair], rows), how];
    });
  }
  const button = h("button", { onclick: download }, say.download);
  return { element: panel(say.results, button, alert, span.field, results), render };
}
