// A room's view is built for one deck and grid. This shows it, and builds another when the room changes them.
import { facesOf } from "../cards/decks.js";
import { roomView } from "./view.js";

/** @param {Room} room */
const cardsOf = ({ deck, rows, cols }) => `${deck} ${rows}×${cols}`;

/** @param {import("./state.js").Setting} first @param {import("./step.js").Actions} actions @param {AbortSignal} signal */
export function stage(first, actions, signal) {
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /** @param {import("./state.js").Setting} setting */
  function build(setting) {
    shown.abort();
    shown = new AbortController();
    if (signal.aborted) shown.abort();
    const view = roomView(setting, actions, shown.signal);
    first.visit.show(view.element);
    return { ...view, cards: cardsOf(setting.room) };
  }
  let view = build(first);
  let fetching = false;

  /** @param {Room} room */
  async function rebuild(room) {
    fetching = true;
    const faces = await facesOf(room.deck);
    fetching = false;
    if (!signal.aborted) view = build({ ...first, room, faces });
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
