// A finished game: who won and why, and the game played back.

import { api, server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { mark } from "../design/icons.js";
import { table } from "../design/table.js";
import { h } from "../dom.js";
import { link, sheet } from "../frame.js";
import { page, panel } from "../layout.js";
import { pace } from "../preferences.js";
import { endingText } from "../room/events.js";
import { shareBox } from "../share.js";
import { sentences, t } from "../words.js";
import { analyse, crowdExplanation, explanation, won } from "./analysis.js";
import { oddsPlot, plot } from "./plot.js";
import { replay } from "./replay.js";

/** @param {Visit} visit */
export async function reviewPage({ id, show, signal }) {
  const review = await reviewOf(id, signal, true);
  if (review) show(...page(t("review.title"), review));
}

/** @param {Review} review */
const namesIn = ({ players }) => players.map(({ name }) => name || t("common.somebody"));

/** In gentle play no game is a test of memory, as on the server none is that had help. @param {Review} review @returns {Review} */
export function atMyPace(review) {
  if (pace() === "usual") return review;
  const history = review.history.map(({ seat, cards, verdict }) => ({
    seat,
    cards,
    verdict: verdict === "slip" ? "explored" : verdict,
  }));
  return { ...review, history, par: undefined, odds: undefined };
}

/** What decided a game, or for one alone how it went. It is empty if there is nothing to say. @param {Review} review @param {string[]} names by seat */
export function verdictOf(review, names) {
  const { players, odds, par, ending } = atMyPace(review);
  const turns = players.reduce((sum, player) => sum + player.turns, 0);
  if (review.team && players.length > 1) return ending === "pairs" ? t("result.solved", { count: turns }) : "";
  if (!par) return "";
  if (odds) return explanation(review, odds, names);
  if (players.length > 1) return ending === "pairs" ? crowdExplanation(review, names) : "";
  const [{ slips: count }] = players;
  return sentences(
    t(count ? "review.forgot" : "review.forgotNothing", { name: names[0], count }),
    t("result.par", { count: Math.round(par) }),
  );
}

/** @param {string} id @param {AbortSignal} signal @param {boolean} linked whether the names lead to profiles */
export async function reviewOf(id, signal, linked) {
  /** @type {[Review, Server]} */
  const [review, settings] = await Promise.all([api(`games/${id}`).then(atMyPace), server()]);
  const faces = await facesOf(review.deck);
  if (signal.aborted) return;
  const names = namesIn(review);
  const { odds } = review;
  const turningPoint = odds ? analyse(review, odds).turningPoint : 0;
  const chances = odds && oddsPlot(odds, names, turningPoint);
  const player = replay(review, names, faces, signal, (turns) => chances?.point(turns));
  const rivals = names.length > 1 && !review.team;
  const curve = rivals ? t("review.lead") : t("review.progress");
  const course = chances
    ? panel(
        t("review.odds"),
        chances.element,
        h("p", {}, describeTurn(review, names, turningPoint)),
        h("button", { onclick: () => player.showTurn(turningPoint) }, t("review.showTurningPoint")),
        h("p", { class: "quiet" }, t("review.oddsHow")),
      )
    : panel(curve, plot(curve, leads(review)), rivals && h("p", { class: "quiet" }, t("review.leadHow")));
  const share = h(
    "button",
    { onclick: () => sheet(t("review.share"), shareBox(settings, `g/${id}`, t("review.share"))) },
    t("review.share"),
  );
  return h("div", { class: "columns review" }, summary(review, names, linked), player.element, course, share);
}

/** @param {Review} review @param {string[]} names @param {boolean} linked */
function summary(review, names, linked) {
  const { players, winners, ending, par } = review;
  const rows = players.flatMap((p, seat) => {
    if (p.empty) return [];
    const name = h("bdi", {}, names[seat]);
    const who = h("span", { class: "who" }, mark(seat), linked && p.name && !p.bot ? link(`p/${p.id}`, name) : name);
    return [[who, p.pairs, p.turns, ...(par ? [p.slips] : [])]];
  });
  const alone = players.length === 1;
  const losers = names.filter((_, seat) => !players[seat].empty && !winners.includes(seat));
  const several = review.team ? t("result.team") : t("result.draw");
  const together = winners.length > 1 || review.team ? several : t("result.wins", { name: names[winners[0]] });
  const solved = ending === "pairs" ? t("result.solved", { count: players[0].turns }) : t("result.over");
  const told = [ending !== "pairs" && endingText(ending, losers), verdictOf(review, names)];
  return panel(
    alone ? solved : together,
    told.map((sentence) => sentence && h("p", { class: "why" }, sentence)),
    table([t("columns.player"), t("columns.pairs"), t("columns.turns"), ...(par ? [t("columns.slips")] : [])], rows),
    Boolean(par) && h("p", { class: "quiet" }, t("review.how")),
  );
}

const deeds = {
  recalled: "review.deeds.recalled",
  lucky: "review.deeds.lucky",
  slip: "review.deeds.slip",
  explored: "review.deeds.explored",
  unfinished: "review.deeds.unfinished",
  resigned: "review.deeds.resigned",
};

/** Says what the turning point did for whoever it helped. @param {Review} review @param {string[]} names @param {number} index */
function describeTurn({ odds = [], history }, names, index) {
  const seat = odds[index + 1] > odds[index] ? 0 : 1;
  const [before, after] = [odds[index], odds[index + 1]].map((chance) =>
    Math.round(100 * (seat ? 1 - chance : chance)),
  );
  const { verdict, seat: mover } = history[index];
  return sentences(
    t("review.ring"),
    t(deeds[verdict], { n: index + 1, name: names[mover] }),
    t("review.swing", { name: names[seat], before, after }),
  );
}

/** @param {Review} review @returns {number[][]} each seat's lead after each turn, or in a team its pairs */
function leads({ players, history, team }) {
  const pairs = players.map(() => 0);
  const lines = players.map(() => [0]);
  for (const turn of history) {
    if (won(turn)) pairs[turn.seat]++;
    for (const [seat, line] of lines.entries())
      line.push(pairs[seat] - Math.max(0, ...pairs.filter((_, other) => other !== seat && !team)));
  }
  return lines.map((line, seat) => (players[seat].empty ? [] : line));
}
