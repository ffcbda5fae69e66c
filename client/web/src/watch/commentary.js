// What stands beside the cards where there is room: the last few turns in words, and on the TV a way to join in.
import { faceName } from "../cards/decks.js";
import { mark } from "../design/icons.js";
import { h, refill } from "../dom.js";
import { qrTo, siteName } from "../share.js";
import { list, t } from "../words.js";

/** @param {string} deck @param {import("../room/state.js").Told} turn */
function tell(deck, { kind, name, faces, run }) {
  const match = run > 1 ? "watch.another" : "watch.match";
  const wording = { match, miss: "watch.miss", timeout: "watch.timeout" }[kind];
  return t(wording, { name, faces: list([...new Set(faces)].map((face) => faceName(deck, face))) });
}

/** @param {import("../room/state.js").Setting} setting */
export function commentary({ server, tv }) {
  const turns = h("ol", { class: "turns", "aria-label": t("watch.turns") });
  const advert =
    tv && h("div", { class: "advert" }, qrTo(server, ""), h("p", {}, h("b", {}, t("tv.playToo")), siteName(server)));
  const element = h("div", { class: "commentary" }, turns, advert);

  /** @param {import("../room/state.js").State} state */
  function render({ room, told }) {
    element.hidden = room.phase !== "playing";
    if (element.hidden) return;
    refill(turns, told, () => told.map((turn) => h("li", {}, mark(turn.seat), tell(room.deck, turn))));
  }
  return { element, render };
}
