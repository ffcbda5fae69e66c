// What lies over a class's room while its teacher has paused it.
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { words } from "../words.js";

export function pausePanel() {
  const { paused, pausedHow } = words.class;
  const element = h("section", { class: "pause" }, mascot("hello"), h("h2", {}, paused), h("p", {}, pausedHow));
  return {
    element,
    /** @param {import("./state.js").State} state */
    render({ room }) {
      element.hidden = !room.paused;
    },
  };
}
