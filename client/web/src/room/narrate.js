// Tells each change to those who aren't looking at it: in words for a screen reader, and as a sound.
import { announce } from "../dom.js";
import { words } from "../words.js";
import { headline, mood } from "./headline.js";
import { finishers, resultNews } from "./people.js";
import { chime } from "./sound.js";
import { firstCard, isMe, myTurn, placeOf } from "./state.js";

/**
 * @param {import("./state.js").State} state
 * @param {Room | null} before null for the first state
 * @param {RoomEvent} event
 * @param {boolean} newMiss
 */
export function narrate(state, before, { kind, seat, cards = [] }, newMiss) {
  const { room } = state;
  const say = (/** @type {number} */ card) =>
    words.card.shown(
      placeOf(room.cols, card),
      room.grid[card] ?? room.miss?.faces[room.miss.cards.indexOf(card)] ?? "",
    );
  const sentences = [];
  if (kind !== "sync") {
    const name = isMe(state, seat)
      ? null
      : ((room.players[seat ?? -1] ?? before?.players[seat ?? -1])?.name ?? words.somebody);
    const timeouts = room.players[seat ?? -1]?.timeouts ?? 0;
    sentences.push(kind === "timeout" ? words.timedOut(name, timeouts) : words.events[kind]?.(name, cards.map(say)));
  } else if (before?.step !== room.step) {
    // Nobody is named, as a sync doesn't say who flipped what is showing.
    const showing = newMiss && room.miss ? room.miss.cards : [firstCard(room)].filter((card) => card >= 0);
    sentences.push(words.review.cards(showing.map(say)));
  }
  const changed = before?.turn !== room.turn || before.phase !== room.phase || before.game !== room.game;
  const halted = before?.paused !== room.paused && room.phase !== "over";
  if (changed || halted || kind === "match" || kind === "timeout")
    sentences.push(headline(state).replace(/[^!…]$/u, "$&."));
  if (changed && room.phase === "over") {
    sentences.push(
      resultNews(state)[0],
      ...finishers(room).map((p) => `${p.name}: ${words.room.score(p.pairs, p.turns)}.`),
    );
  }
  announce(sentences.filter(Boolean).join(" "));

  if (!before) return;
  if (changed && room.phase === "over") chime(mood(state) === "win" ? "win" : mood(state) === "loss" ? "loss" : "draw");
  else if (changed && myTurn(state)) chime("turn");
  else if (kind === "flip" || kind === "match" || kind === "miss") chime(kind);
}
