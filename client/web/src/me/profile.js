// A player's totals and recent games.
import { api } from "../api.js";
import { h, table } from "../dom.js";
import { columns, link, page, panel } from "../frame.js";
import { words } from "../later-words.js";
import { plot } from "../review/plot.js";

const say = words.profile;

/** @param {Visit} visit */
export async function profilePage({ id, show }) {
  /** @type {Profile} */
  const profile = await api(`players/${id}`);
  const totals = /** @type {const} */ (["games", "wins", "draws", "pairs", "turns"]).map((total) =>
    h("div", {}, h("dt", {}, words.columns[total]), h("dd", {}, profile[total].toLocaleString("en"))),
  );
  const size = (/** @type {string} */ grid) => grid.replace("x", " × ");
  const best = Object.entries(profile.best).map(([grid, turns]) => [size(grid), turns]);
  const trend = profile.recent
    .filter(({ pairs }) => pairs > 0)
    .map(({ turns, pairs }) => turns / pairs)
    .reverse();
  const recent = profile.recent.slice(0, 15).map(({ game, result, grid, ended, pairs, turns }) => {
    const detail = `${words.room.score(pairs, turns)} · ${say.date(ended)}`;
    return h(
      "li",
      {},
      link(`g/${game}`, [h("span", {}, `${say.results[result]}, ${size(grid)}`), h("small", {}, detail)]),
    );
  });
  show(
    ...page(
      profile.name,
      h("dl", { class: "panel totals" }, totals),
      columns(
        [
          trend.length > 0 && panel(say.trend, plot(say.trend, [trend])),
          best.length > 0 && panel(say.best, table([say.grid, words.columns.turns], best)),
        ],
        [
          panel(
            say.recent,
            recent.length > 0 ? h("ul", { class: "list" }, recent) : h("p", { class: "quiet" }, say.none),
          ),
        ],
      ),
    ),
  );
}
