// A player's totals and recent games; and for the player themselves, their name and the way out.
import { api } from "../api.js";
import { h, table } from "../dom.js";
import { attempts, confirmFirst, go, link, page, panel } from "../frame.js";
import { become, callMe, me, nameField } from "../identity.js";
import { plot } from "../review/plot.js";
import { kept } from "../storage.js";
import { words } from "../words.js";

const say = words.profile;
const { columns } = words;

/** @param {Visit} visit */
export async function profilePage({ id, show }) {
  /** @type {Profile} */
  const profile = await api(`players/${id}`);
  const totals = /** @type {const} */ (["games", "wins", "draws", "pairs", "turns"]).map((total) =>
    h("div", {}, h("dt", {}, columns[total]), h("dd", {}, profile[total].toLocaleString("en"))),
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
      trend.length > 0 && panel(say.trend, plot(say.trend, [trend])),
      best.length > 0 && panel(say.best, table([say.grid, columns.turns], best)),
      panel(say.recent, recent.length > 0 ? h("ul", { class: "list" }, recent) : h("p", { class: "quiet" }, say.none)),
      me()?.id === id && settings(id),
    ),
  );
}

/** @param {string} id */
function settings(id) {
  const name = nameField();
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    await callMe(name.input.value);
    go(`p/${me()?.id}`, true);
  });
  const remove = attempt(async () => {
    await api(`players/${id}`, { method: "DELETE", token: me()?.token });
    become(null);
    for (const list of ["rooms", "classes"]) kept.set(list, []);
    go("", true);
  });
  const ask = (/** @type {Event} */ event) => confirmFirst(say.removeAsk, say.remove, () => remove(event));
  const form = h("form", { class: "inline", onsubmit }, name.field, h("button", {}, say.save));
  return panel(say.settings, form, alert, h("button", { class: "danger", onclick: ask }, say.remove));
}
