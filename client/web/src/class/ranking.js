// A class's results, for its teacher.

import { radios } from "../design/radios.js";
import { table } from "../design/table.js";
import { h, refill } from "../dom.js";
import { download } from "../download.js";
import { attempts } from "../frame.js";
import { panel } from "../layout.js";
import { perPair } from "../me/leaderboards.js";
import { language, t } from "../words.js";

/** @param {import("./teacher.js").Desk} desk */
export function ranking(desk) {
  const span = radios(
    "span",
    t("class.results"),
    Object.entries({ latest: t("class.spans.latest"), pupils: t("class.spans.pupils") }),
  );
  const results = h("div", { class: "ranked" });
  const { alert, attempt } = attempts();
  /** @type {ClassReport} */
  let shown;
  span.field.addEventListener("change", () => render(shown));
  const onclick = attempt(async () => {
    const file = await desk.call(`/results.csv?lang=${language}`, { file: true });
    download(file, `${shown.name || t("class.results")}.csv`);
  });

  /** @param {ClassReport} report */
  function render(report) {
    shown = report;
    span.field.hidden = report.lesson < 2;
    const pupils = span.value() === "latest" ? report.latest : report.pupils;
    const alone = report.seats === 1;
    refill(results, pupils, () => {
      if (pupils.length === 0) return h("p", { class: "quiet" }, t("class.none"));
      const rows = pupils.map((p) => [
        p.rank,
        h("bdi", {}, p.name || t("common.somebody")),
        p.games,
        alone ? p.pairs : p.wins,
        perPair(p.pairs && p.turns / p.pairs),
      ]);
      const how = !alone && h("p", { class: "quiet" }, t("class.ranking"));
      return [
        table(
          [
            t("columns.rank"),
            t("columns.player"),
            t("columns.games"),
            t(alone ? "columns.pairs" : "columns.wins"),
            t("columns.perPair"),
          ],
          rows,
        ),
        how,
      ];
    });
  }
  const button = h("button", { onclick }, t("class.download"));
  return { element: panel(t("class.results"), button, alert, span.field, results), render };
}
