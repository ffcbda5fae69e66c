// The time that a lesson has left. It runs on by itself between the server's answers.
import { every, h, setText } from "../dom.js";
import { locale, number, t } from "../words.js";

/** @param {AbortSignal} signal */
export function lessonClock(signal) {
  const element = h("p", { class: "time-left", role: "timer", "aria-label": t("class.timeLeft") });
  let [left, at, running] = [0, 0, false];

  function tick() {
    const seconds = Math.ceil(Math.max(left - (running ? performance.now() - at : 0), 0) / 1000);
    setText(
      element,
      `${number(Math.floor(seconds / 60))}:${(seconds % 60).toLocaleString(locale, { minimumIntegerDigits: 2 })}`,
    );
    element.classList.toggle("last", seconds <= 60);
    element.hidden = left === 0;
  }
  every(signal, 200, tick);

  /** @param {Class} lesson */
  function render(lesson) {
    [left, at, running] = [lesson.left ?? 0, performance.now(), lesson.phase === "playing"];
    tick();
  }
  return { element, render };
}
