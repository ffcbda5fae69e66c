// Tells each change to those who aren't looking at it: in words for a screen reader, and as a sound.
import { faceName } from "../cards/decks.js";
import { placeOf } from "../cards/place.js";
import { announce } from "../dom.js";
import { scoreName } from "../terms.js";
import { sentences, t } from "../words.js";
import { cardsText, eventText } from "./events.js";
import { headline, mood } from "./headline.js";
import { helpNews } from "./help.js";
import { finishers, resultNews, waitersNews } from "./people.js";
import { chime } from "./sound.js";
import { firstCard, isMe, myTurn } from "./state.js";

/**
 * @param {import("./state.js").State} state
 * @param {Room | null} before null for the first state
 * @param {RoomEvent} event
 * @param {boolean} newMiss
 */
export function narrate(state, before, { kind, seat, cards = [] }, newMiss) {
  const { room } = state;
  /** @param {number} card */
  function shown(card) {
    const face = room.grid[card] ?? room.miss?.faces[room.miss.cards.indexOf(card)] ?? "";
    return t("card.shown", { place: placeOf(room.cols, card), face: faceName(room.deck, face) });
  }
  const said = [];
  if (kind !== "sync") {
    const name = isMe(state, seat)
      ? null
      : ((room.players[seat ?? -1] ?? before?.players[seat ?? -1])?.name ?? t("common.somebody"));
    said.push(eventText(kind, name, room.players[seat ?? -1]?.timeouts ?? 0, cards.map(shown)));
  } else if (before?.step !== room.step) {
    // Nobody is named, as a sync doesn't say who flipped what is showing.
    const showing = newMiss && room.miss ? room.miss.cards : [firstCard(room)].filter((card) => card >= 0);
    said.push(cardsText(showing.map(shown)));
  }
  if (kind === "help") said.push(helpNews(room) || t("help.off"));
  if (kind === "wait" || !before) said.push(waitersNews(state));
  if (room.cancelled && !before?.cancelled) said.push(t("waiting.cancelled"));
  const changed = before?.turn !== room.turn || before.phase !== room.phase || before.game !== room.game;
  const halted = before?.paused !== room.paused && room.phase !== "over";
  const stopped = (/** @type {string} */ text) => (/[!！.。…]$/.test(text) ? text : t("common.stop", { text }));
  if (changed || halted || kind === "match" || kind === "timeout") said.push(stopped(headline(state)));
  if (changed && room.phase === "over") {
    const scores = finishers(room).map((p) => t("common.label", { name: p.name, text: scoreName(p) }));
    said.push(resultNews(state)[0], ...scores.map(stopped));
  }
  announce(sentences(...said));

  if (!before) return;
  if (changed && room.phase === "over") chime(mood(state) === "win" ? "win" : "over");
  else if (changed && myTurn(state)) chime("turn");
  else if (kind === "flip" || kind === "match" || kind === "miss") chime(kind);
}
