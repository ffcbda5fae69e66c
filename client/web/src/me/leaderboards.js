// The leaderboards have a page of their own, because nobody checks strangers' names.
import { api } from "../api.js";
import { table } from "../design/table.js";
import { fill, h } from "../dom.js";
import { attempts, link } from "../frame.js";
import { arrive, me } from "../identity.js";
import { page, panel } from "../layout.js";
import { locale, t } from "../words.js";

/** @param {number} turns for each pair, or 0 for somebody who has found none */
export const perPair = (turns) =>
  turns ? turns.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 }) : "–";

/** @param {Visit} visit */
export async function leaderboardsPage({ show }) {
  await arrive();
  const boards = h("div", { class: "columns" });
  const { alert, attempt } = attempts();
  const tabs = Object.entries({ this: t("leaderboards.weeks.this"), last: t("leaderboards.weeks.last") }).map(
    ([week, label]) => h("button", { value: week, onclick: attempt(() => load(week)) }, label),
  );

  /** @param {string} week */
  async function load(week) {
    const read = (/** @type {string} */ board) => api(`leaderboards/${board}?week=${week}&player=${me()?.id ?? ""}`);
    const [solo, match] = await Promise.all([read("solo"), read("match")]);
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === week));
    fill(
      boards,
      panel(
        t("leaderboards.solo"),
        ranking(solo, [t("columns.turns")], (line) => [line.turns]),
      ),
      panel(
        t("leaderboards.match"),
        ranking(match, [t("columns.wins"), t("columns.perPair")], (line) => [
          line.wins,
          perPair(line.turnsPerPair ?? 0),
        ]),
      ),
    );
  }
  await load("this");
  show(
    ...page(
      t("leaderboards.title"),
      h("p", { class: "quiet" }, t("leaderboards.about")),
      h("div", { class: "row" }, tabs),
      alert,
      boards,
    ),
  );
}

/** @param {Leaderboard} board @param {string[]} headings @param {(line: Standing) => Child[]} score */
function ranking({ entries, you }, headings, score) {
  const lines = you && !entries.some(({ id }) => id === you.id) ? [...entries, you] : entries;
  if (lines.length === 0) return h("p", { class: "quiet" }, t("leaderboards.empty"));
  const rows = lines.map((line) => [
    line.rank,
    link(`p/${line.id}`, h("bdi", {}, line.name || t("common.somebody"))),
    ...score(line),
  ]);
  return h(
    "div",
    { class: "ranked" },
    table(
      [t("columns.rank"), t("columns.player"), ...headings],
      rows,
      lines.findIndex(({ id }) => id === you?.id),
    ),
  );
}
