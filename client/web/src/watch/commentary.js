// What stands beside the cards where there is room: the last few turns in words, and on the TV a way to join in.
import { faceName } from "../cards/decks.js";
import { mark } from "../design/icons.js";
import { h, refill } from "../dom.js";
import { nameOf } from "../room/state.js";
import { list, t } from "../words.js";

/** @param {Room} room @param {import("../room/state.js").Told} turn */
function tell(room, { kind, seat, faces, run }) {
  const match = run > 1 ? "watch.another" : "watch.match";
  const wording = { match, miss: "watch.miss", timeout: "watch.timeout" }[kind];
  const found = [...new Set(faces)].map((face) => faceName(room.deck, face));
  return t(wording, { name: nameOf(room, seat), faces: list(found) });
}

/** @param {import("../room/state.js").Setting} setting */
export function commentary({ advert }) {
  const turns = h("ol", { class: "turns", "aria-label": t("watch.turns") });
  const element = h("div", { class: "commentary" }, turns, advert);

  /** @param {import("../room/state.js").State} state */
  function render({ room, told }) {
    element.hidden = room.phase !== "playing";
    if (element.hidden) return;
    const names = told.map(({ seat }) => nameOf(room, seat));
    refill(turns, [told, names], () => told.map((turn) => h("li", {}, mark(turn.seat), tell(room, turn))));
  }
  return { element, render };
}
