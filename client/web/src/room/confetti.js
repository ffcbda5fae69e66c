// Confetti for a win, and the mascot leaping over the cards. They take no tap.
import { mascot } from "../design/mascot.js";
import { h, refill } from "../dom.js";
import { celebrating } from "./headline.js";

export function confetti() {
  const element = h("div", { class: "confetti", "aria-hidden": "true" });
  const piece = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    h("i", { "data-seat": i % 5, "--x": Math.random(), "--drift": Math.random() - 0.5, "--late": Math.random() });
  return {
    element,
    /** @param {import("./state.js").State} state */
    render: (state) =>
      refill(
        element,
        celebrating(state),
        () => celebrating(state) && [mascot("win"), Array.from({ length: 90 }, piece)],
      ),
  };
}
