// A class's results, for its teacher.

import { table } from "../design/table.js";
import { h, refill, setText } from "../dom.js";
import { download } from "../download.js";
import { attempts } from "../frame.js";
import { panel } from "../layout.js";
import { perPair } from "../me/leaderboards.js";
import { language, locale, sentences, t } from "../words.js";
import { lessonName } from "./lessons.js";

/** @param {Pupil} pupil */
const rightShare = ({ right = 0, wrong = 0 }) =>
  right + wrong > 0 ? (right / (right + wrong)).toLocaleString(locale, { style: "percent" }) : "–";

/** @param {Pupil[]} pupils @param {boolean} alone @param {boolean | undefined} faceUp */
function results(pupils, alone, faceUp) {
  const headings = [
    t("columns.rank"),
    t("columns.player"),
    t("columns.games"),
    t(alone ? "columns.pairs" : "columns.wins"),
    t("columns.perPair"),
    ...(faceUp ? [t("columns.right")] : []),
  ];
  const rows = pupils.map((p) => [
    p.rank,
    [
      h("bdi", {}, p.name || t("common.somebody")),
      alone && p.progress === "begun" && h("small", {}, t("class.progress.begun")),
    ],
    p.games,
    alone ? p.pairs : p.wins,
    perPair(p.pairs && p.turns / p.pairs),
    ...(faceUp ? [rightShare(p)] : []),
  ]);
  return table(headings, rows);
}

/** @param {import("./teacher.js").Desk} desk @param {ReturnType<typeof import("./lessons.js").lessonPicker>} picker */
export function ranking(desk, picker) {
  const ranked = h("div", { class: "ranked", tabindex: 0, role: "group", "aria-label": t("class.results") });
  const how = h("p", { class: "quiet" });
  const { alert, attempt } = attempts();
  /** @type {import("./lessons.js").Shown} */
  let shown;

  /** @param {string} kind of file @param {string} label */
  function button(kind, label) {
    const onclick = attempt(async () => {
      const name = [shown.name || t("class.results"), shown.of && shown.lessons.length > 1 && lessonName(shown.of)];
      const query = `${picker.query()}lang=${language}&offset=${-new Date().getTimezoneOffset()}`;
      download(
        await desk.call(`/results.${kind}?${query}`, { file: true }),
        `${name.filter(Boolean).join(" ")}.${kind}`,
      );
    });
    return h("button", { onclick }, label);
  }

  /** @param {import("./lessons.js").Shown} report */
  function render(report) {
    shown = report;
    const { pupils, faceUp, of, lessons } = report;
    const alone = (of ? [of] : lessons).every(({ seats }) => seats === 1);
    refill(ranked, [pupils, alone], () =>
      pupils.length > 0 ? results(pupils, alone, faceUp) : h("p", { class: "quiet" }, t("class.none")),
    );
    const ranks = alone ? t("class.rankingAlone") : t("class.ranking");
    setText(how, sentences(ranks, faceUp && t("class.rightHow")));
    how.hidden = pupils.length === 0;
  }
  const buttons = h("div", { class: "row" }, button("xlsx", t("class.workbook")), button("csv", t("class.download")));
  return { element: panel(t("class.results"), picker.element, buttons, alert, ranked, how), render };
}
