// What a finished game's odds say about it. It touches neither the page nor the network.
import { t } from "../words.js";

/** @param {Turn} turn */
export const won = ({ verdict }) => verdict === "recalled" || verdict === "lucky";

/** Whether a pair's second card was the only one that had never been shown, as the last pair's is. That is no luck. @param {Review} review @param {number} index */
export function forced({ history, solution }, index) {
  const shown = new Set([...history.slice(0, index).flatMap(({ cards }) => cards), history[index].cards[0]]);
  return history[index].verdict === "lucky" && shown.size === solution.length - 1;
}

/** @typedef {"luck" | "memory" | "early"} Cause early is a turn that was cut short */

/** @type {Partial<Record<Verdict, Cause>>} */
const causes = { slip: "memory", unfinished: "early", resigned: "early" };

/**
 * Adds up how far each cause moved the odds towards seat 0, and finds the turn that moved them furthest the winner's way.
 * @param {Review} review @param {number[]} odds
 */
export function analyse({ history, winners }, odds) {
  const sums = { luck: 0, memory: 0, early: 0 };
  const moves = history.map(({ verdict }, i) => {
    sums[causes[verdict] ?? "luck"] += odds[i + 1] - odds[i];
    return odds[i + 1] - odds[i];
  });
  const gains = moves.map((move) => (winners.length > 1 ? Math.abs(move) : winners[0] === 0 ? move : -move));
  return { ...sums, turningPoint: gains.indexOf(Math.max(...gains)) };
}

/** Under half a point is rounding. */
const nothing = 0.005;

/** For three seats or more there are no odds, so this goes by the slips alone. @param {Review} review @param {string[]} names */
export function crowdExplanation({ players, winners }, names) {
  if (winners.length > 1) return "";
  const [seat] = winners;
  const [winner, { slips }] = [names[seat], players[seat]];
  const rival = players.findIndex((p, other) => other !== seat && !p.empty && p.turns > 0 && p.slips <= slips);
  if (players.every((p) => p.slips === 0)) return t("review.cause.allLuck", { winner });
  if (rival < 0) return t("review.cause.fewest", { winner });
  return slips > 0
    ? t("review.cause.luckier", { winner, loser: names[rival] })
    : t("review.cause.luckOnly", { winner });
}

/** Says in a sentence how much was luck and how much memory. It must square with the table of slips beside it. @param {Review} review @param {number[]} odds @param {string[]} names */
export function explanation(review, odds, names) {
  const sums = analyse(review, odds);
  const slips = review.players.map((player) => player.slips);
  if (review.winners.length > 1) {
    const [lucky, careful] = [sums.luck, sums.memory].map((sum) => (sum > 0 ? 0 : 1));
    return Math.abs(sums.memory) < 0.05 || lucky === careful || slips[careful] >= slips[lucky]
      ? t("review.cause.level")
      : t("review.cause.cancelled", { lucky: names[lucky], careful: names[careful] });
  }
  const [seat] = review.winners;
  const [winner, loser] = [names[seat], names[1 - seat]];
  const [luck, memory, early] = [sums.luck, sums.memory, sums.early].map((sum) => (seat === 0 ? sum : -sum));
  if (early > Math.max(luck, memory)) return t("review.cause.early");
  if (slips[0] + slips[1] === 0) return t("review.cause.allLuck", { winner });
  // What a slip costs depends on when it comes, and that is luck. So memory decides only for whoever forgot less.
  const forgotLess = slips[seat] < slips[1 - seat];
  if (memory < -nothing && !forgotLess) return t("review.cause.despiteMemory", { winner, loser });
  if (memory < nothing) return t("review.cause.luckOnly", { winner });
  if (!forgotLess) return t("review.cause.luckier", { winner, loser });
  if (luck < nothing) return t("review.cause.allMemory", { winner, loser, count: slips[1 - seat] });
  const tenths = Math.min(Math.max(Math.round((10 * luck) / (luck + memory)), 1), 9);
  return t("review.cause.both", {
    winner,
    loser,
    luck: 10 * tenths,
    memory: 100 - 10 * tenths,
    count: slips[1 - seat],
  });
}
