// What a teacher runs her lesson with: start, pause and end. Homework has a last day instead.
import { href } from "../api.js";
import { select } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { h, refill, setText } from "../dom.js";
import { attempts, confirmFirst, link } from "../frame.js";
import { settle } from "../taps.js";
import { t } from "../words.js";
import { lessonClock } from "./clock.js";
import { lastDayField } from "./fields.js";
import { dueText } from "./pupil.js";

const phases = {
  waiting: t("class.phases.waiting"),
  playing: t("class.phases.playing"),
  paused: t("class.phases.paused"),
  over: t("class.phases.over"),
};

/** @param {Class} lesson */
export function phaseName({ seats, phase }) {
  if (seats > 1) return phases[phase];
  return phase === "playing" ? t("class.homeworkOpen") : t("class.homeworkClosed");
}

const limits = [0, 3, 5, 10, 15, 20, 30, 45, 60];

/** @param {import("./teacher.js").Desk} desk @param {AbortSignal} signal */
export function controls(desk, signal) {
  const { alert, attempt } = attempts();
  const [phase, buttons, clock] = [h("h2", { "aria-live": "polite" }), h("div", { class: "row" }), lessonClock(signal)];
  buttons.addEventListener("keydown", (event) => {
    if (/^(Enter| )$/.test(event.key) && (event.repeat || buttons.matches(".settling"))) event.preventDefault();
  });
  const due = h("p", { class: "quiet", role: "status" });
  const screen = h(
    "a",
    { class: "button", href: href(`c/${desk.id}/screen`), target: "_blank" },
    icon("tv"),
    t("class.screen"),
  );

  const next = (/** @type {string} */ look) => link(`c/${desk.id}/next`, t("class.next"), look);

  /** What the buttons are for. A press does nothing if the class has moved on meanwhile. @type {{from?: string, fromLesson?: number}} */
  let seen = {};

  /** @param {Child} label @param {() => object} change @param {boolean} [primary] */
  const button = (label, change, primary) =>
    h("button", { class: primary && "primary", onclick: attempt(() => desk.change({ ...seen, ...change() })) }, label);

  /** @param {string} label @param {string} question */
  function ending(label, question) {
    function onclick(/** @type {Event} */ event) {
      const { fromLesson } = seen;
      const end = attempt(() => desk.change({ fromLesson, phase: "over" }));
      confirmFirst(question, label, () => end(event), t("class.endCost"));
    }
    return h("button", { onclick }, label);
  }

  /** @param {Class} lesson */
  function forLesson({ phase, seconds = 0 }) {
    if (phase === "over") return [button(t("class.again"), () => ({ phase: "waiting" }), true), next("button")];
    if (phase === "waiting") {
      const choices = limits.map(
        (n) => /** @type {[number, string]} */ ([60 * n, t(n ? "class.minutes" : "class.noLimit", { count: n })]),
      );
      const limit = select("limit", t("class.limit"), choices, seconds);
      const start = () => ({ phase: "playing", seconds: Number(limit.input.value) });
      return [limit.field, button([icon("play"), t("class.begin")], start, true)];
    }
    return [
      phase === "paused"
        ? button([icon("play"), t("class.resume")], () => ({ phase: "playing" }), true)
        : button([icon("pause"), t("class.pause")], () => ({ phase: "paused" }), true),
      ending(t("class.end"), t("class.endAsk")),
    ];
  }

  /** @param {Class} lesson */
  function forHomework({ phase, until }) {
    const lastDay = lastDayField(until);
    const open = () => ({ phase: "playing", until: lastDay.read() });
    if (phase !== "playing") return [lastDay.field, button(t("class.reopen"), open), next("button primary")];
    if (!until) lastDay.input.value = "";
    return [
      lastDay.field,
      button(t("class.save"), open),
      ending(t("class.close"), t("class.closeAsk")),
      next("button"),
    ];
  }

  /** @param {Class} lesson */
  function render(lesson) {
    seen = { from: lesson.phase, fromLesson: lesson.lesson };
    const homework = lesson.seats === 1;
    setText(phase, phaseName(lesson));
    setText(due, homework && lesson.phase === "playing" && lesson.until ? dueText(lesson.until) : "");
    clock.render(lesson);
    const focused = buttons.contains(document.activeElement);
    refill(buttons, [lesson.phase, homework, lesson.until], () => {
      if (buttons.firstChild) settle(buttons); // Pause comes where Start was, and has the focus
      return homework ? forHomework(lesson) : forLesson(lesson);
    });
    if (focused && !buttons.contains(document.activeElement)) buttons.querySelector("button")?.focus();
  }
  const standing = h("div", { class: "standing" }, phase, due, clock.element);
  return { element: h("section", { class: "panel controls" }, standing, buttons, screen, alert), render };
}
