// The leaderboards have a page of their own, because nobody checks strangers' names.
import { api } from "../api.js";
import { fill, h, table } from "../dom.js";
import { attempts, link, page, panel } from "../frame.js";
import { arrive, me } from "../identity.js";
import { words } from "../later-words.js";

const say = words.leaderboards;
const { rank, player, turns, wins, perPair } = words.columns;

/** @param {Visit} visit */
export async function leaderboardsPage({ show }) {
  await arrive();
  const boards = h("div", { class: "columns" });
  const { alert, attempt } = attempts();
  const tabs = Object.entries(say.weeks).map(([week, label]) =>
    h("button", { value: week, onclick: attempt(() => load(week)) }, label),
  );

  /** @param {string} week */
  async function load(week) {
    const read = (/** @type {string} */ board) => api(`leaderboards/${board}?week=${week}&player=${me()?.id ?? ""}`);
    const [solo, match] = await Promise.all([read("solo"), read("match")]);
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === week));
    fill(
      boards,
      panel(
        say.solo,
        ranking(solo, [turns], (line) => [line.turns]),
      ),
      panel(
        say.match,
        ranking(match, [wins, perPair], (line) => [line.wins, line.turnsPerPair?.toFixed(2) ?? "–"]),
      ),
    );
  }
  await load("this");
  show(...page(say.title, h("p", { class: "quiet" }, say.about), h("div", { class: "row" }, tabs), alert, boards));
}

/** @param {Leaderboard} board @param {string[]} headings @param {(line: Standing) => Child[]} score */
function ranking({ entries, you }, headings, score) {
  const lines = you && !entries.some(({ id }) => id === you.id) ? [...entries, you] : entries;
  if (lines.length === 0) return h("p", { class: "quiet" }, say.empty);
  const rows = lines.map((line) => [
    line.rank.toLocaleString("en"),
    link(`p/${line.id}`, h("bdi", {}, line.name || words.somebody)),
    ...score(line),
  ]);
  return h(
    "div",
    { class: "ranked" },
    table(
      [rank, player, ...headings],
      rows,
      lines.findIndex(({ id }) => id === you?.id),
    ),
  );
}
