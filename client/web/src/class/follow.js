// Keeps a class's page up with the server, and says so when it can't.
import { Refusal } from "../api.js";
import { date } from "../date.js";
import { every, h, setText } from "../dom.js";
import { t } from "../words.js";

/** The page says so once the server has been silent for so many ms. */
const patience = 4000;

/** Asking again would get the same answer. @param {unknown} error */
const final = (error) => error instanceof Refusal && /^(class_not_found|forbidden|bad_token|damaged)$/.test(error.code);

/**
 * @template {object} Answer
 * @param {AbortSignal} signal @param {(answer: Answer) => void} take
 * @param {(seen: string) => Promise<Answer | null>} ask may answer null if nothing has changed since that version
 * @param {number} [interval] between calls, in ms
 */
export function follow(signal, ask, take, interval = 1000) {
  const notice = h("p", { class: "notice lost", role: "alert" });
  let [turn, asking, heard, since] = [0, false, Date.now(), performance.now()];
  let version = "";

  /** Asks at once, and for all of it: a clock may have stood still. An answer that is still on its way is out of date. */
  function refresh() {
    version = "";
    return poll();
  }

  async function poll() {
    const own = ++turn;
    asking = true;
    try {
      const answer = await ask(version);
      if (own !== turn || signal.aborted) return;
      [heard, since] = [Date.now(), performance.now()];
      setText(notice, "");
      if (!answer) return;
      version = "version" in answer ? String(answer.version) : "";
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
    if (!asking) poll();
  });
  return { notice, refresh };
}
