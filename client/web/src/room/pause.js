// What lies over a class's room while its teacher has paused it.
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { t } from "../words.js";

export function pausePanel() {
  const element = h(
    "section",
    { class: "pause" },
    mascot("hello"),
    h("h2", {}, t("class.paused")),
    h("p", {}, t("class.pausedHow")),
  );
  return {
    element,
    /** @param {import("./state.js").State} state */
    render({ room }) {
      element.hidden = !room.paused;
    },
  };
}
