// A game as a small board with its scores.
import { server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { miniBoard } from "../cards/mini-board.js";
import { mark } from "../design/icons.js";
import { h, refill } from "../dom.js";
import { t } from "../words.js";

/** The step that each tile was last drawn at, as a miss is shown once. @type {WeakMap<Element, number>} */
const drawnAt = new WeakMap();

/** Only a built-in deck's faces are drawn, as nobody checks a stranger's words. @param {Element} tile @param {Listing} room */
export async function drawTile(tile, room) {
  const builtIn = (await server()).decks.some(({ id }) => id === room.deck);
  const pictures = builtIn ? (await facesOf(room.deck)).pictures : new Map();
  const miss = drawnAt.get(tile) === room.step ? null : room.miss;
  drawnAt.set(tile, room.step);
  const cards = room.grid.map((up, card) => {
    const face = up ?? miss?.faces[miss.cards.indexOf(card)] ?? room.faces?.[card];
    return face ? { emoji: pictures.get(face), owner: room.owners[card] } : null;
  });
  const scores = room.players.flatMap((player, seat) =>
    player ? { seat, name: player.name, pairs: player.pairs } : [],
  );
  refill(tile, [cards, scores, room.watchers], () => [
    miniBoard(room, cards),
    scores.map(({ seat, name, pairs }) =>
      h("span", { class: "who" }, mark(seat), h("bdi", { class: name.length > 12 && "long" }, name), h("b", {}, pairs)),
    ),
    room.watchers > 0 && h("small", {}, t("room.watchers", { count: room.watchers })),
  ]);
}
