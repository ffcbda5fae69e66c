// What stands in the board's place until everybody is there.
import { h, refill } from "../dom.js";
import { storageNotice } from "../frame.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";

const say = words.waiting;
const offerBotAfter = 10000;

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions */
export function waitingPanel({ server }, actions) {
  const [invite, bots, later] = [h("div"), h("div"), h("div", { class: "later", "aria-live": "polite" })];
  const cancel = h("button", { onclick: actions.leave }, say.cancel);
  const element = h(
    "section",
    { class: "waiting", tabindex: 0, "aria-label": say.forPlayers },
    invite,
    bots,
    cancel,
    later,
  );
  const levels = /** @type {Level[]} */ (Object.keys(words.levels));

  /** @param {Element} into @param {string} legend @param {boolean} offer */
  function offerBots(into, legend, offer) {
    const button = (/** @type {Level} */ level) =>
      h("button", { "data-bot": level, onclick: () => actions.addBot(level) }, words.levels[level]);
    refill(into, offer, () => offer && h("fieldset", { class: "bots" }, h("legend", {}, legend), levels.map(button)));
  }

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
    offerBots(bots, say.addBot, inviting && free);
    offerBots(later, say.nobody, seated && !inviting && free && performance.now() - opened > offerBotAfter);
  }
  return { element, render };
}
