// What all players share: the public games, each as a small board that keeps up with it, and the leaderboards. None of it is
// offered while it would show nobody.
import { api } from "../api.js";
import { icon } from "../design/page-icons.js";
import { every, h } from "../dom.js";
import { link } from "../frame.js";
import { panel } from "../layout.js";
import { drawTile } from "../watch/tile.js";
import { t } from "../words.js";

const mostShown = 8;

/** @param {AbortSignal} signal */
export function lobby(signal) {
  const list = h("ul", { class: "lobby" });
  const element = panel(t("home.live"), list, h("p", {}, link("tv", [icon("tv"), t("home.tv")], "button")));
  const [watch, leaders] = [
    link("tv", [icon("tv"), t("home.watch")]),
    link("leaderboards", [icon("trophy"), t("leaderboards.title")]),
  ];
  element.hidden = watch.hidden = leaders.hidden = true;
  /** A game keeps its place for as long as it is on, so that none moves from under a finger. @type {Map<string, Element>} */
  const tiles = new Map();

  async function update() {
    /** @type {Listing[] | undefined} */
    const rooms = (await api("rooms").catch(() => null))?.rooms; // the next try is in a moment
    if (!rooms) return;
    element.hidden = watch.hidden = rooms.length === 0;
    for (const [code, tile] of tiles) {
      if (rooms.some((room) => room.code === code)) continue;
      tile.parentElement?.remove();
      tiles.delete(code);
    }
    for (const room of rooms) {
      if (!tiles.has(room.code) && tiles.size < mostShown) tiles.set(room.code, link(`w/${room.code}`, []));
      const tile = tiles.get(room.code);
      if (tile && !tile.parentElement) list.append(h("li", {}, tile));
      if (tile) drawTile(tile, room);
    }
  }

  async function offerLeaders() {
    for (const board of ["solo", "match"]) leaders.hidden &&= (await api(`leaderboards/${board}`)).entries.length === 0;
  }
  update();
  offerLeaders().catch(() => {}); // one can play without them
  every(signal, 1500, () => document.hidden || update());
  return { element, links: [watch, leaders] };
}
