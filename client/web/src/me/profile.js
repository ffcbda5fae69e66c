// A player's totals and recent games.

import { api } from "../api.js";
import { date } from "../date.js";
import { table } from "../design/table.js";
import { h } from "../dom.js";
import { link } from "../frame.js";
import { arrive, me } from "../identity.js";
import { columns, page, panel } from "../layout.js";
import { plot } from "../review/plot.js";
import { botName, scoreName } from "../terms.js";
import { list, number, t } from "../words.js";

const headings = {
  pairs: t("columns.pairs"),
  turns: t("columns.turns"),
  wins: t("columns.wins"),
  games: t("columns.games"),
  draws: t("columns.draws"),
};
const results = {
  win: t("profile.results.win"),
  draw: t("profile.results.draw"),
  loss: t("profile.results.loss"),
  solo: t("profile.results.solo"),
  team: t("kinds.team"),
};

/** @param {Visit} visit */
export async function profilePage({ id, show }) {
  await arrive();
  const own = me()?.id === id;
  /** @type {Profile} */
  const profile = await api(`players/${id}`, { token: own ? me()?.token : undefined });
  const totals = /** @type {const} */ (["games", "wins", "draws", "pairs", "turns"]).map((total) =>
    h("div", {}, h("dt", {}, headings[total]), h("dd", {}, profile[total])),
  );
  const size = (/** @type {string} */ grid) => grid.split("x").map(Number).map(number).join(" × ");
  const best = Object.entries(profile.best).map(([grid, turns]) => [size(grid), turns]);
  const trend = profile.recent
    .filter(({ pairs }) => pairs > 0)
    .map(({ turns, pairs }) => turns / pairs)
    .reverse();
  const recent = profile.recent.slice(0, 15).map(({ game, result, grid, ended, pairs, turns }) => {
    const rivals = profile.rivals?.[game]?.map(({ name, bot }) => (bot ? botName(bot) : name || t("common.somebody")));
    const against = rivals ? [result === "team" ? list(rivals) : t("profile.against", { names: list(rivals) })] : [];
    const detail = [...against, scoreName({ pairs, turns }), date(ended, { day: "numeric", month: "short" })].join(
      " · ",
    );
    return h(
      "li",
      {},
      link(`g/${game}`, [
        h("span", {}, t("profile.game", { result: results[result], grid: size(grid) })),
        h("small", {}, detail),
      ]),
    );
  });
  const whoSees = own ? t("profile.own") : t("profile.public");
  show(
    ...page(
      profile.name,
      h("dl", { class: "panel totals" }, totals),
      columns(
        [
          trend.length > 0 && panel(t("profile.trend"), plot(t("profile.trend"), [trend])),
          best.length > 0 && panel(t("profile.best"), table([t("profile.grid"), t("columns.turns")], best)),
        ],
        [
          panel(
            t("profile.recent"),
            recent.length > 0 && h("ul", { class: "list" }, recent),
            h("p", { class: "quiet" }, profile.games > 0 ? whoSees : t("profile.none")),
          ),
        ],
      ),
    ),
  );
}
