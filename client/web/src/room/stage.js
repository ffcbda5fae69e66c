// A room's view is built for one deck and grid. This shows it, and builds another when a kept room changes them.
import { picturesOf } from "../api.js";
import { roomView } from "./view.js";

/** @param {Room} room */
const cardsOf = ({ deck, rows, cols }) => `${deck} ${rows}×${cols}`;

/** @param {import("./state.js").Setting} first @param {import("./play.js").Actions} actions @param {AbortSignal} signal */
export function stage(first, actions, signal) {
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /** @param {import("./state.js").Setting} setting */
  function build(setting) {
    shown.abort();
    shown = new AbortController();
    const view = roomView(setting, actions, shown.signal);
    first.visit.show(view.element);
    return { ...view, cards: cardsOf(setting.room) };
  }
  let view = build(first);
  let fetching = false;

  /** @param {Room} room */
  async function rebuild(room) {
    fetching = true;
    const pictures = await picturesOf(room.deck).catch(() => new Map()); // the faces' names will do
    fetching = false;
    if (!signal.aborted) view = build({ ...first, room, pictures });
  }

  return {
    /** @param {import("./state.js").State} state @returns {boolean} whether it could be shown yet */
    render(state) {
      const ready = view.cards === cardsOf(state.room);
      if (ready) view.render(state);
      else if (!fetching) rebuild(state.room);
      return ready;
    },
  };
}
