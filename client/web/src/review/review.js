// A finished game: who won and why, and the game played back.
import { api, server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { mark } from "../design/icons.js";
import { h, table } from "../dom.js";
import { link, page, panel, sheet } from "../frame.js";
import { words } from "../later-words.js";
import { shareBox } from "../share.js";
import { analyse, explanation, won } from "./analysis.js";
import { oddsPlot, plot } from "./plot.js";
import { replay } from "./replay.js";

const say = words.review;

/** @param {Visit} visit */
export async function reviewPage({ id, show, signal }) {
  /** @type {[Review, Server]} */
  const [review, settings] = await Promise.all([api(`games/${id}`), server()]);
  const faces = await facesOf(review.deck);
  if (signal.aborted) return;
  const names = review.players.map(({ name }) => name || words.somebody);
  const { odds } = review;
  const turningPoint = odds ? analyse(review, odds).turningPoint : 0;
  const chances = odds && oddsPlot(odds, names, turningPoint);
  const player = replay(review, names, faces, signal, (turns) => chances?.point(turns));
  const curve = names.length === 1 ? say.progress : say.lead;
  const course = chances
    ? panel(
        say.odds,
        chances.element,
        h("p", {}, describeTurn(review, names, turningPoint)),
        h("button", { onclick: () => player.showTurn(turningPoint) }, say.showTurningPoint),
        h("p", { class: "quiet" }, say.oddsHow),
      )
    : panel(curve, plot(curve, leads(review)), names.length > 1 && h("p", { class: "quiet" }, say.leadHow));
  const share = h("button", { onclick: () => sheet(say.share, shareBox(settings, `g/${id}`, say.share)) }, say.share);
  show(
    ...page(say.title, h("div", { class: "columns review" }, summary(review, names), player.element, course, share)),
  );
}

/** @param {Review} review @param {string[]} names */
function summary(review, names) {
  const { players, winners, odds, ending } = review;
  const rows = players.flatMap((p, seat) => {
    if (p.empty) return [];
    const name = h("bdi", {}, names[seat]);
    const who = h("span", { class: "who" }, mark(seat), p.name && !p.bot ? link(`p/${p.id}`, name) : name);
    return [[who, p.pairs, p.turns, p.slips]];
  });
  const { player, pairs, turns, slips } = words.columns;
  const alone = players.length === 1;
  const losers = names.filter((_, seat) => !players[seat].empty && !winners.includes(seat));
  const together = winners.length > 1 ? words.result.draw : words.result.wins(names[winners[0]]);
  const solved = ending === "pairs" ? words.result.solved(players[0].turns) : words.result.over;
  const sentences = [
    ending !== "pairs" && words.result.why(ending, losers),
    odds && explanation(review, odds, names),
    alone && `${say.forgot(names[0], players[0].slips)} ${words.result.par(review.par)}`,
  ];
  return panel(
    alone ? solved : together,
    sentences.map((sentence) => sentence && h("p", { class: "why" }, sentence)),
    table([player, pairs, turns, slips], rows),
    h("p", { class: "quiet" }, say.how),
  );
}

/** Says what the turning point did for whoever it helped. @param {Review} review @param {string[]} names @param {number} index */
function describeTurn({ odds = [], history }, names, index) {
  const seat = odds[index + 1] > odds[index] ? 0 : 1;
  const [before, after] = [odds[index], odds[index + 1]].map((chance) =>
    Math.round(100 * (seat ? 1 - chance : chance)),
  );
  const { verdict, seat: mover } = history[index];
  return say.turningPoint(index + 1, say.deeds[verdict](names[mover]), names[seat], before, after);
}

/** @param {Review} review @returns {number[][]} each seat's lead after each turn */
function leads({ players, history }) {
  const pairs = players.map(() => 0);
  const lines = players.map(() => [0]);
  for (const turn of history) {
    if (won(turn)) pairs[turn.seat]++;
    for (const [seat, line] of lines.entries())
      line.push(pairs[seat] - Math.max(0, ...pairs.filter((_, other) => other !== seat)));
  }
  return lines.map((line, seat) => (players[seat].empty ? [] : line));
}
