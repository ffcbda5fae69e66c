// A class on the projector. It has no link: whoever walks up to it finds nothing of the teacher's.
import { server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { icon } from "../design/icons.js";
import { every, h, refill, setText } from "../dom.js";
import { wakeLock } from "../room/awake.js";
import { toggleFullScreen } from "../room/bar.js";
import { enter } from "../room/enter.js";
import { play } from "../room/play.js";
import { qrTo, siteName } from "../share.js";
import { t } from "../words.js";
import { lessonClock } from "./clock.js";
import { openDesk } from "./desk.js";
import { follow } from "./follow.js";
import { finale, leaderList } from "./podium.js";
import { titleOf } from "./pupil.js";
import { crowd, wall } from "./wall.js";

/** A game that was opened large stays for so many ms after its end. */
const linger = 5000;

/** @param {Visit} visit */
export async function screenPage(visit) {
  const { signal } = visit;
  const [site, desk] = await Promise.all([server(), openDesk(visit.id)]);
  /** @returns {Promise<ClassBoard>} */
  const ask = (seen = "") => desk.call(`/board?seen=${seen}`);
  let board = await ask();
  const { notice } = follow(signal, ask, take);
  const [title, phase, locked] = [
    h("h1", { tabindex: -1, dir: "auto" }),
    h("h2", { class: "halted" }, t("class.phases.paused")),
    h("p", {}, t("class.locked")),
  ];
  const [clock, games, names, awake] = [lessonClock(signal), wall(open), crowd(), wakeLock(signal)];
  const [leaders, podium] = [h("section", { class: "leaders" }), h("section", { class: "finale" })];
  const enlarge = h(
    "button",
    { class: "tool", "aria-label": t("room.enlarge"), onclick: toggleFullScreen },
    icon("enlarge"),
  );
  const code = h("p", { class: "short-code" }, board.code);
  const invitation = h(
    "div",
    { class: "invitation" },
    qrTo(site, `c/${board.id}`),
    h("p", {}, t("class.goTo", { site: siteName(site) })),
    code,
  );
  const element = h(
    "main",
    { class: "screen" },
    h("header", {}, title, phase, clock.element, document.fullscreenEnabled && enlarge),
    h("div", { class: "side" }, invitation, locked, leaders),
    games.element,
    names.element,
    podium,
    notice,
  );

  /** The game that is shown large, and when it was last on the wall. @type {{code: string, seen: number, stop: AbortController} | null} */
  let large = null;
  signal.addEventListener("abort", () => large?.stop.abort());
  addEventListener("keydown", ({ key }) => key === "Escape" && large && back(), { signal });
  addEventListener("resize", render, { signal });
  every(signal, 1000, () => {
    if (large && board.rooms.some(({ code }) => code === large?.code)) large.seen = performance.now();
    if (large && performance.now() - large.seen > linger) back();
  });

  /** @param {Room} room */
  async function open(room) {
    if (large) return;
    const stop = new AbortController();
    large = { code: room.code, seen: performance.now(), stop };
    const faces = await facesOf(room.deck);
    play({ visit: { ...visit, signal: stop.signal }, room, server: site, faces, enter, back }, [], "watch");
  }

  function back() {
    large?.stop.abort();
    large = null;
    visit.show(element);
    render();
  }

  /** @param {ClassBoard} now */
  function take(now) {
    board = now;
    clock.render(now);
    render();
  }

  function render() {
    const now = board;
    awake(!document.hidden);
    if (large) return;
    element.dataset.phase = now.phase;
    document.title = `${titleOf(now)} · flipside`;
    setText(title, titleOf(now));
    phase.hidden = now.phase !== "paused";
    locked.hidden = !now.locked;
    invitation.hidden = Boolean(now.locked);
    refill(leaders, now.leaders, () => now.leaders.length > 0 && leaderList(now.leaders));
    refill(podium, [now.phase, now.leaders], () => now.phase === "over" && finale(now.leaders));
    const over = now.phase === "over";
    podium.hidden = !over;
    games.element.hidden = over || now.rooms.length === 0;
    names.element.hidden = over || now.rooms.length > 0;
    games.render(now.rooms);
    names.render(now.present);
  }
  clock.render(board);
  back();
}
