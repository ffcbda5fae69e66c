// Keeps a class's page up with the server, and says so when it can't.
import { Refusal } from "../api.js";
import { every, h, setText } from "../dom.js";
import { date, t } from "../words.js";

/** The page says so once the server has been silent for so many ms. */
const patience = 4000;

/** Asking again would get the same answer. @param {unknown} error */
const final = (error) => error instanceof Refusal && /^(class_not_found|forbidden|bad_token|damaged)$/.test(error.code);

/**
 * @template Answer
 * @param {AbortSignal} signal @param {() => Promise<Answer>} ask @param {(answer: Answer) => void} take
 * @param {number} [interval] between calls, in ms
 */
export function follow(signal, ask, take, interval = 1000) {
  const notice = h("p", { class: "notice lost", role: "alert" });
  let [turn, asking, heard, since] = [0, false, Date.now(), performance.now()];

  /** Asks at once. An answer that is still on its way is out of date. */
  async function refresh() {
    const own = ++turn;
    asking = true;
    try {
      const answer = await ask();
      if (own !== turn || signal.aborted) return;
      [heard, since] = [Date.now(), performance.now()];
      setText(notice, "");
      take(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (final(error) && !signal.aborted) dispatchEvent(new PopStateEvent("popstate")); // opening the page says why
    } finally {
      if (own === turn) asking = false;
    }
  }

  const wake = () => {
    since = performance.now(); // the server wasn't asked meanwhile
    if (!document.hidden) refresh();
  };
  document.addEventListener("visibilitychange", wake, { signal });
  every(signal, interval, () => {
    if (document.hidden) return;
    if (performance.now() - since > patience)
      setText(notice, t("class.lostTouch", { time: date(heard, { timeStyle: "medium" }) }));
    if (!asking) refresh();
  });
  return { notice, refresh };
}
