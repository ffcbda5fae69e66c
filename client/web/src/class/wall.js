// What fills the projector: every game as a small board, or until there is one the names of those who have come.
import { h, refill, setText } from "../dom.js";
import { drawTile } from "../watch/tile.js";
import { t } from "../words.js";

/** Any more couldn't be read from the back of a room. */
const [mostGames, mostNames] = [24, 80];

/** Gives an element the largest type at which all that it holds is in sight. @param {HTMLElement} element @param {number} largest in rem */
function fit(element, largest) {
  for (let size = largest; size > 0.3; size *= 0.94) {
    element.style.setProperty("--fitted", `${size}rem`);
    if (element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth) return;
  }
}

/** @param {(room: Room) => void} open */
export function wall(open) {
  const [list, more] = [h("ul", { class: "wall" }), h("p")];
  /** A game keeps its place, and the next takes the first that is free. @type {{room: Room | null, tile: HTMLElement}[]} */
  const places = [];
  let fitted = "";

  function newPlace() {
    /** @type {(typeof places)[number]} */
    const place = { room: null, tile: h("button", { onclick: () => place.room && open(place.room) }) };
    list.append(h("li", {}, place.tile));
    places.push(place);
    return place;
  }

  /** @param {Room[]} rooms */
  function render(rooms) {
    for (const place of places) place.room = rooms.find(({ code }) => code === place.room?.code) ?? null;
    const fresh = rooms.filter((room) => !places.some((place) => place.room === room));
    for (const room of fresh) {
      const place = places.find(({ room }) => !room) ?? (places.length < mostGames && newPlace());
      if (place) place.room = room;
    }
    if (rooms.length === 0) for (const { tile } of places.splice(0)) tile.parentElement?.remove();
    for (const { room, tile } of places) {
      tile.hidden = !room;
      if (room) drawTile(tile, { ...room, watchers: 0 });
    }
    setText(more, rooms.length > mostGames ? t("class.more", { count: rooms.length - mostGames }) : "");
    const space = `${places.length} ${list.clientWidth} ${list.clientHeight}`;
    if (fitted !== space) fit(list, 1.5);
    fitted = space;
  }
  return { element: h("section", { class: "floor", "aria-label": t("class.matches") }, list, more), render };
}

export function crowd() {
  const [count, list] = [h("h2"), h("ul", { class: "crowd-names" })];
  const seen = new Set();

  /** @param {string[]} names */
  function render(names) {
    setText(count, names.length > 0 ? t("class.here", { count: names.length }) : t("class.first"));
    const hidden = Math.max(names.length - mostNames, 0);
    const tag = (/** @type {string} */ name, /** @type {number} */ i) =>
      h("li", { "data-seat": (hidden + i) % 6, class: !seen.has(name) && "new" }, h("bdi", {}, name));
    refill(list, names, () => [
      names.slice(hidden).map(tag),
      hidden > 0 && h("li", {}, t("class.more", { count: hidden })),
    ]);
    for (const name of names) seen.add(name);
    fit(list, 2);
  }
  return { element: h("section", { class: "floor" }, count, list), render };
}
