// What has happened in a room, in words. A name is null for the visitor.
import { list, t } from "../words.js";

/** Each is told of another, and of the visitor. @type {Record<string, string[]>} */
const events = {
  flip: ["events.flip", "events.youFlip"],
  match: ["events.match", "events.youMatch"],
  miss: ["events.miss", "events.youMiss"],
  timeout: ["events.timeout", "events.youTimeout"],
  claim: ["events.claim", "events.youClaim"],
  resign: ["events.resign", "events.youResign"],
  leave: ["events.leave", "events.youLeave"],
  offline: ["events.offline", "events.youOffline"],
  join: ["events.join", "events.youJoin"],
  rematch: ["events.rematch", "events.youRematch"],
  choose: ["events.choose", "events.youChoose"],
  start: ["events.start", "events.start"],
};

/** @param {string} kind @param {string | null} name @param {number} n timeouts in a row @param {string[]} [cards] such as "B3, otter" */
export const eventText = (kind, name, n, cards = []) =>
  kind in events ? t(events[kind][name === null ? 1 : 0], { name, n, cards: list(cards) }) : "";

/** @param {string[]} cards that are up */
export const cardsText = (cards) => (cards.length > 0 ? t("common.stop", { text: list(cards) }) : "");

/** Each is told with no loser, with one, with the visitor as that one, and with several. @type {Record<string, string[]>} */
const endings = {
  pairs: ["result.endings.pairs"],
  turns: ["result.endings.turns"],
  class: ["result.endings.class"],
  resign: ["result.endings.calledOff", "events.resign", "events.youResign", "result.endings.lastResigned"],
  timeout: [
    "result.endings.timeout",
    "result.endings.timedOut",
    "result.endings.youTimedOut",
    "result.endings.lastTimedOut",
  ],
  claim: ["result.endings.somebodyAway", "result.endings.away", "result.endings.youAway", "result.endings.lastAway"],
};

/** Why a game ended. @param {string | undefined} ending @param {(string | null)[]} losers none if it was called off */
export function endingText(ending, losers) {
  const forms = endings[ending ?? ""] ?? [""];
  const form = losers.length > 1 ? 3 : losers.length + Number(losers[0] === null);
  return t(forms[form] ?? forms[0], { name: losers[0] });
}

/** @type {Record<string, string>} */
export const reactions = {
  "👋": t("room.reactions.hello"),
  "👍": t("room.reactions.good"),
  "👏": t("room.reactions.clap"),
  "😮": t("room.reactions.wow"),
  "😅": t("room.reactions.oops"),
  "🤔": t("room.reactions.hmm"),
};
