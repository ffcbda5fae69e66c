// What stands in the board's place until everybody is there.
import { h, refill } from "../dom.js";
import { storageNotice } from "../frame.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";

const say = words.waiting;
const offerBotAfter = 10000;

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions */
export function waitingPanel({ server }, actions) {
  const [invite, bots] = [h("div"), h("div", { "aria-live": "polite" })];
  const cancel = h("button", { onclick: actions.leave }, say.cancel);
  const element = h("section", { class: "waiting", tabindex: 0, "aria-label": say.forPlayers }, invite, bots, cancel);
  const levels = /** @type {Level[]} */ (Object.keys(words.levels));

  /** @param {import("./state.js").State} state */
  function render({ room, seats, opened }) {
    element.hidden = room.phase !== "waiting";
    if (element.hidden) return;
    const [seated, free] = [seats.length > 0, room.players.includes(null)];
    const inviting = seated && !room.matched;
    cancel.hidden = !seated;
    refill(invite, inviting, () =>
      inviting
        ? [
            h("h2", {}, say.invite),
            h("p", {}, say.how),
            shareBox(server, `r/${room.code}`, say.link),
            h("p", { class: "code" }, say.code(room.code)),
            storageNotice(),
          ]
        : h("div", { class: "shuffle", "aria-hidden": "true" }, h("i"), h("i"), h("i")),
    );
    const offer = seated && free && (!room.matched || performance.now() - opened > offerBotAfter);
    const button = (/** @type {Level} */ level) =>
      h("button", { "data-bot": level, onclick: () => actions.addBot(level) }, words.levels[level]);
    refill(
      bots,
      offer,
      () =>
        offer &&
        h("fieldset", { class: "bots" }, h("legend", {}, room.matched ? say.nobody : say.addBot), levels.map(button)),
    );
  }
  return { element, render };
}
