// The public games, each as a small board that keeps up with it.
import { api, server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { miniBoard } from "../cards/miniature.js";
import { icon, mark } from "../design/icons.js";
import { every, h, refill } from "../dom.js";
import { link, panel } from "../frame.js";
import { words } from "../words.js";

const say = words.home;
const mostShown = 8;

/** @param {AbortSignal} signal */
export function lobby(signal) {
  const list = h("ul", { class: "lobby" });
  const none = h("p", { class: "quiet", hidden: true }, say.nobody);
  /** A game keeps its place for as long as it is on, so that none moves from under a finger. @type {Map<string, Element>} */
  const tiles = new Map();

  async function update() {
    /** @type {Room[] | undefined} */
    const rooms = (await api("rooms").catch(() => null))?.rooms; // the next try is in a moment
    if (!rooms) return;
    none.hidden = rooms.length > 0;
    for (const [code, tile] of tiles) {
      if (rooms.some((room) => room.code === code)) continue;
      tile.parentElement?.remove();
      tiles.delete(code);
    }
    for (const room of rooms) {
      if (!tiles.has(room.code) && tiles.size < mostShown) tiles.set(room.code, link(`w/${room.code}`, []));
      const tile = tiles.get(room.code);
      if (tile && !tile.parentElement) list.append(h("li", {}, tile));
      if (tile) draw(tile, room);
    }
  }
  update();
  every(signal, 1500, () => document.hidden || update());
  return panel(say.live, list, none, h("p", {}, link("tv", [icon("tv"), say.tv], "button")));
}

/** Only a built-in deck's faces are drawn, as nobody checks a stranger's words. @param {Element} tile @param {Room} room */
async function draw(tile, room) {
  const builtIn = (await server()).decks.some(({ id }) => id === room.deck);
  const pictures = builtIn ? (await facesOf(room.deck)).pictures : new Map();
  const cards = room.grid.map((face, card) => (face ? { emoji: pictures.get(face), owner: room.owners[card] } : null));
  const scores = room.players.flatMap((player, seat) =>
    player ? { seat, name: player.name, pairs: player.pairs } : [],
  );
  refill(tile, [cards, scores, room.watchers], () => [
    miniBoard(room, cards),
    scores.map(({ seat, name, pairs }) =>
      h("span", { class: "who" }, mark(seat), h("bdi", {}, name), h("b", {}, pairs)),
    ),
    Boolean(room.watchers) && h("small", {}, words.room.watchers(room.watchers ?? 0)),
  ]);
}
