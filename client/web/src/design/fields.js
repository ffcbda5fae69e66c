// The controls that forms are made of.
import { h } from "../dom.js";

/** @typedef {[value: string | number, label: Child][]} Choices */

/** @param {string} label @param {Node} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {Choices} choices */
export const options = (choices) => choices.map(([value, label]) => h("option", { value }, label));

/** A list that drops down. It begins with the one wanted, if it has that. @param {string} name @param {string} label @param {Choices} choices @param {unknown} [wanted] */
export function select(name, label, choices, wanted) {
  const input = h("select", { name }, options(choices));
  if (choices.some(([value]) => String(value) === String(wanted))) input.value = String(wanted);
  return { input, field: field(label, input) };
}

/** @param {string} name @param {string} label @param {boolean} [checked] */
export function checkbox(name, label, checked) {
  const input = h("input", { type: "checkbox", name, checked });
  return { input, field: h("label", { class: "check" }, input, label) };
}
