// Builds elements. Every string becomes a text node, so nothing that a player types can become markup.
import { number } from "./words.js";

/**
 * Attributes named on… are listeners, those named --… are CSS properties, and false or undefined leaves one out.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false) return [];
  return [typeof child === "number" ? number(child) : child];
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element only if what it shows has changed. If that removes a focused control, the focus goes to the new
 * one with the same address or label.
 * @param {Element} parent @param {unknown} shown @param {() => Child} draw
 */
export function refill(parent, shown, draw) {
  const key = JSON.stringify(shown) ?? "";
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  const name = (/** @type {Element} */ control) => control.getAttribute("href") ?? control.textContent;
  const focused = parent.contains(document.activeElement) && document.activeElement;
  fill(parent, draw());
  if (!focused) return;
  const again = [...parent.querySelectorAll("a, button")].find((control) => name(control) === name(focused));
  if (again instanceof HTMLElement) again.focus();
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Tells a screen reader something. It leaves the page again, so that there is no history of faces to look through.
 * @param {string} text
 */
export function announce(text) {
  if (!text) return;
  const line = h("p", {}, text);
  document.getElementById("live")?.append(line);
  setTimeout(() => line.remove(), 1500);
}

/** @param {AbortSignal} signal @param {number} interval in ms @param {() => unknown} work */
export function every(signal, interval, work) {
  if (signal.aborted) return;
  const timer = setInterval(work, interval);
  signal.addEventListener("abort", () => clearInterval(timer));
}
