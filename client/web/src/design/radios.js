// One of a few choices. No page on the way into a game has these.
import { h } from "../dom.js";

/** A few choices that are all in sight. @param {string} name @param {string} legend @param {import("./fields.js").Choices} choices @param {unknown} [wanted] */
export function radios(name, legend, choices, wanted) {
  const inputs = choices.map(([value]) => h("input", { type: "radio", name, value }));
  (inputs.find(({ value }) => value === wanted) ?? inputs[0]).checked = true;
  const labels = choices.map(([, label], i) => h("label", { class: "choice" }, inputs[i], h("span", {}, label)));
  const list = h("div", { class: "choices" }, labels);
  return {
    list,
    field: h("fieldset", { "data-name": name }, h("legend", {}, legend), list),
    value: () => inputs.find(({ checked }) => checked)?.value ?? "",
  };
}
