// What stands beside the cards where there is room: the last few turns in words, and on the TV a way to join in.
import { mark } from "../design/icons.js";
import { h, refill } from "../dom.js";
import { qrTo, siteName } from "../share.js";
import { words } from "../words.js";

/** @param {import("../room/state.js").Setting} setting */
export function commentary({ server, tv }) {
  const turns = h("ol", { class: "turns", "aria-label": words.watch.turns });
  const advert =
    tv && h("div", { class: "advert" }, qrTo(server, ""), h("p", {}, h("b", {}, words.tv.playToo), siteName(server)));
  const element = h("div", { class: "commentary" }, turns, advert);

  /** @param {import("../room/state.js").State} state */
  function render({ room, told }) {
    element.hidden = room.phase !== "playing";
    if (element.hidden) return;
    refill(turns, told, () =>
      told.map(({ kind, seat, name, faces, run }) => h("li", {}, mark(seat), words.watch[kind](name, faces, run))),
    );
  }
  return { element, render };
}
