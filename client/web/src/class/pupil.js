// A class as a pupil sees it: the way in, the wait for a game, and the end.
import { api, explain, Refusal, refused } from "../api.js";
import { fan } from "../cards/miniature.js";
import { date } from "../date.js";
import { mascot } from "../design/mascot.js";
import { h, setText } from "../dom.js";
import { doorway, go, link, storageNotice } from "../frame.js";
import { me } from "../identity.js";
import { mine } from "../me/mine.js";
import { wakeLock } from "../room/awake.js";
import { enter } from "../room/enter.js";
import { kept } from "../storage.js";
import { attending, setAttending } from "../way-back.js";
import { sentences, t } from "../words.js";
import { follow } from "./follow.js";
import { picturesNews } from "./pictures.js";
import { askWho, pupilsHere } from "./who.js";

/** For the way back from other pages. @param {string | null} id the class that the visitor is in today, if any */
const noteClass = (id) => kept.set("class", id && { id, player: me()?.id, at: Date.now() });

/** @param {Class} lesson */
export const titleOf = ({ name }) => name || t("me.aClass");

/** A day's end is one only where the teacher is. @param {number} until */
export function dueText(until) {
  const day = /** @type {const} */ ({ weekday: "long", day: "numeric", month: "long" });
  if (new Date(until).setHours(0, 0, 0, 0) === until) return t("class.due", { day: date(until - 1, day) });
  return t("class.dueAt", { time: date(until, { ...day, hour: "numeric", minute: "2-digit" }) });
}

/** @param {Class} lesson */
function whose({ teacher, seats, until, phase, thenMemory }) {
  const from = teacher && (seats === 1 ? t("class.whoseHomework", { teacher }) : t("class.whose", { teacher }));
  return [
    from && h("p", { class: "lead" }, from),
    phase !== "over" && h("p", {}, sentences(until && dueText(until), thenMemory && t("class.twoGames"))),
  ];
}

/** Opens the page afresh, which asks who is there. @param {Class} lesson */
function askAgain({ id }) {
  setAttending(null);
  go(`c/${id}`, true);
}

/** What the visitor has done in the latest lesson, if anything. @param {Class} lesson @param {import("./who.js").Candidate[]} pupils */
async function done({ id, seats }, [first]) {
  if (!first || first.player.id !== me()?.id) return "";
  /** @type {Pupil | null} */
  const totals = await api(`classes/${id}/pupils/${first.player.id}`, { token: first.player.token }).catch(() => null); // it is no more than a pat on the back
  if (!totals?.games) return "";
  return sentences(
    t("class.doneGames", { name: totals.name, count: totals.games }),
    t("class.donePairs", { count: totals.pairs }),
    seats === 1 && (totals.progress === "done" ? t("class.youDone") : t("class.youBegun")),
  );
}

/** @param {Visit} visit */
export async function pupilPage(visit) {
  /** @type {Class} */
  const lesson = await api(`classes/${visit.id}`).catch((error) => {
    if (refused(error, "class_not_found")) noteClass(null);
    throw error;
  });
  if (attending(lesson.id) && lesson.phase !== "over" && lesson.seats > 1) return attend(visit, lesson);
  setAttending(null);
  const my = await mine();
  const pupils = await pupilsHere(lesson);
  const totals = h("p", {}, await done(lesson, pupils));
  const own =
    my?.classes.some(({ id }) => id === lesson.id) && link(`c/${lesson.id}/teacher`, t("class.yours"), "button");
  if (lesson.phase !== "over") {
    const who = askWho(lesson, my, pupils, () => attend(visit, lesson));
    const scene = [mascot("hello"), fan()];
    return visit.show(...doorway(scene, titleOf(lesson), whose(lesson), who, totals, own, storageNotice()));
  }

  const over = h("h2", {}, lesson.seats === 1 ? t("class.homeworkOver") : t("class.over"));
  const home = link("", t("result.home"), "button");
  visit.show(...doorway(mascot("win"), titleOf(lesson), whose(lesson), over, totals, own, home));
  const ends = performance.now() + 7000; // by then the last games are counted
  const ask = async () => {
    if (performance.now() < ends) setText(totals, (await done(lesson, pupils)) || (totals.textContent ?? ""));
    return api(`classes/${lesson.id}`);
  };
  // Another day it may be another pupil. A whole school may have one address, so it asks seldom.
  follow(visit.signal, ask, ({ phase }) => phase === "over" || askAgain(lesson), 5000);
}

/** Says that the visitor is there, again and again, and takes them to their game as soon as they can have one. @param {Visit} visit @param {Class} lesson */
async function attend({ signal, show }, lesson) {
  const player = /** @type {Identity} */ (me());
  const passing = attending(lesson.id)?.passing;
  const [hello, status] = [h("h2"), h("p", { role: "status" })];
  const stop = new AbortController();
  signal.addEventListener("abort", () => {
    stop.abort();
    setAttending(null);
  });
  if (signal.aborted) return;
  const awake = wakeLock(stop.signal);
  setAttending(lesson.id);

  /** @returns {Promise<{name?: string, stale?: boolean, phase?: Class["phase"], code?: string, news?: string, refusal?: Refusal}>} */
  async function call() {
    const { token } = player;
    try {
      const { name, class: now } = await api(`classes/${lesson.id}/pupils`, { body: {}, token });
      if (now.phase === "over" || now.seats !== lesson.seats || now.until !== lesson.until) return { stale: true }; // the page has said otherwise
      const body = { class: lesson.id, opponent: "new" };
      const pictures = picturesNews(now);
      const news = now.phase === "playing" ? await pictures : "";
      const asking = now.phase === "playing" && !news && !stop.signal.aborted;
      return { name, phase: now.phase, news, code: asking ? (await api("match", { body, token })).code : undefined };
    } catch (error) {
      if (!(error instanceof Refusal) || /unavailable|class_not_found|damaged/.test(error.code)) throw error;
      return { refusal: error };
    }
  }

  let shown = false;
  /** @param {Awaited<ReturnType<typeof call>>} answer */
  function take({ name, stale, phase, code, news, refusal }) {
    if (stale || refused(refusal, "bad_token")) return askAgain(lesson);
    if (name || refused(refusal, "removed")) noteClass(name ? lesson.id : null);
    if (code) return enter(code, passing);
    if (refused(refusal, "removed")) stop.abort();
    else awake(true);
    setText(hello, name ? t("class.hello", { name }) : "");
    hello.hidden = !name;
    setText(status, refusal ? explain(refusal) : news || (phase === "paused" ? t("class.resuming") : t("class.soon")));
    if (shown) return;
    shown = true;
    const other = h("button", { onclick: () => askAgain(lesson) }, t("class.notMe"));
    const scene = [mascot(refusal ? "puzzled" : "hello"), fan()];
    show(...doorway(scene, titleOf(lesson), whose(lesson), notice, h("div", { class: "panel" }, hello, status), other));
  }

  const first = await call();
  if (signal.aborted) return;
  const { notice } = follow(stop.signal, call, take);
  take(first);
}
