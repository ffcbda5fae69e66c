// Which of a class's lessons the teacher is looking at.

import { date } from "../date.js";
import { field, options } from "../design/fields.js";
import { h, refill } from "../dom.js";
import { t } from "../words.js";

/** A report, and the lesson that it is of, or null for all. @typedef {ClassReport & {of: Lesson | null}} Shown */

/** @param {Lesson} lesson */
export function lessonName({ lesson: n, began, seats, earlier }) {
  if (earlier) return t("class.earlier", { n });
  const day = date(began, { day: "numeric", month: "short" });
  return seats === 1 ? t("class.homeworkName", { n, day }) : t("class.lessonName", { n, day });
}

/** @param {() => void} onchange */
export function lessonPicker(onchange) {
  const input = h("select", { name: "lesson", onchange });
  const element = field(t("class.show"), input);
  const value = () => input.value || "latest";
  const query = () => (value() === "all" ? "" : `lesson=${value()}&`);
  return {
    element,
    query,
    /** @param {(query: string) => Promise<ClassReport | null>} ask @returns {Promise<Shown | null>} */
    async report(ask) {
      const asked = value();
      const report = await ask(query());
      const n = asked === "latest" ? report?.lesson : Number(asked);
      return report && { ...report, of: report.lessons.find(({ lesson }) => lesson === n) ?? null };
    },
    /** @param {Shown} report */
    render({ lessons, lesson: latest }) {
      const chosen = value();
      element.hidden = lessons.length < 2;
      /** @type {import("../design/fields.js").Choices} */
      const choices = lessons.map((one) => [one.lesson === latest ? "latest" : one.lesson, lessonName(one)]);
      refill(input, choices, () => options([...choices.reverse(), ["all", t("class.allLessons")]]));
      if (input.value !== chosen) input.value = chosen;
    },
  };
}
