// What a class adds to a pupil's room once its game is over: what they missed, and the way to the next lesson.
import { api } from "../api.js";
import { faceName, facesOf } from "../cards/decks.js";
import { every } from "../dom.js";
import { go } from "../frame.js";
import { won } from "../review/analysis.js";
import { atMyPace, verdictOf } from "../review/review.js";
import { setAttending } from "../way-back.js";
import { list, sentences, t } from "../words.js";

/** Any more wouldn't fit under a game on a phone. */
const mostMissed = 10;
/** After so many ms, somebody else may have the device. */
const sameSitting = 15 * 60_000;

/** As the teacher's report counts them. @param {Review} review @param {string} player @returns {string[]} a face of each */
function missedBy(review, player) {
  const { history, players, solution, open } = atMyPace(review);
  return history.flatMap((turn) => {
    if (players[turn.seat].id !== player) return [];
    if (open) return turn.cards.length === 2 && !won(turn) ? solution[turn.cards[0]] : [];
    return turn.known ? solution[turn.known[0]] : [];
  });
}

/** @param {Review} review @param {string} player */
async function missedText(review, player) {
  const { sides } = await facesOf(review.deck);
  const pairs = missedBy(review, player).map((face) => {
    const partner = sides.get(face)?.partners.find((other) => review.solution.includes(other));
    const pair = partner
      ? [face, partner].sort((a, b) => (sides.get(a)?.side ?? 0) - (sides.get(b)?.side ?? 0))
      : [face];
    return pair.map((side) => faceName(review.deck, side)).join(" – ");
  });
  const named = [...new Set(pairs)];
  const more = named.splice(mostMissed).length;
  const text = more > 0 ? `${named.join(", ")} ${t("class.more", { count: more })}` : list(named);
  return named.length > 0 && sentences(t("class.missed"), t("common.stop", { text }));
}

/**
 * What the result of a game says of it.
 * @param {Review} review @param {Room} room @param {Identity} [player] @returns {Promise<(names: string[]) => string>}
 */
export async function judge(review, room, player) {
  const whole = review.ending === "pairs";
  const pupil = room.class && player;
  const missed = pupil && (await missedText(review, pupil.id));
  /** @type {Class | false | "" | undefined} */
  const homework =
    pupil && whole && review.players.length === 1 && (await api(`classes/${room.class}`).catch(() => false)); // the class's page says it too
  const next = homework && (homework.thenMemory && review.open ? t("class.nowMemory") : t("class.youDone"));
  return (names) => sentences(whole && verdictOf(review, names), missed, next);
}

/** Takes a pupil whose room has closed back to the class, once that has another lesson. @param {() => Room} room @param {AbortSignal} signal */
export function awaitLesson(room, signal) {
  let closed = 0;
  every(signal, 5000, async () => {
    if (!room().closed) return;
    closed ||= Date.now();
    if (document.hidden || document.querySelector("dialog[open]")) return;
    /** @type {Class | null} */
    const now = await api(`classes/${room().class}`).catch(() => null); // there is a next time
    if (!now || now.phase === "over" || signal.aborted) return;
    setAttending(Date.now() - closed < sameSitting ? now.id : null, true);
    go(`c/${now.id}`, true);
  });
}
