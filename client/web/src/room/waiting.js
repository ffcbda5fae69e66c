// What stands in the board's place until everybody is there.
import { h, refill } from "../dom.js";
import { link, storageNotice } from "../frame.js";
import { qrTo, shareBox, siteName } from "../share.js";
import { words } from "../words.js";
import { substituteButtons } from "./absence.js";
import { awaited } from "./state.js";

const say = words.waiting;
/** In ms. A classmate is worth a longer wait than a stranger. */
const [offerBotAfter, offerInClassAfter] = [10000, 20000];

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions */
export function waitingPanel(setting, actions) {
  const { server } = setting;
  const instead = substituteButtons(setting, actions);
  const sit = link(`r/${setting.room.code}`, words.result.sit, "button primary");
  const otherDeck = h("div");
  const [invite, bots, later] = [h("div"), h("div"), h("div", { class: "later", "aria-live": "polite" })];
  const cancel = h("button", { onclick: actions.leave }, say.cancel);
  const element = h(
    "section",
    { class: "waiting", tabindex: 0, "aria-label": say.forPlayers },
    invite,
    instead.element,
    bots,
    cancel,
    sit,
    later,
  );
  const botLater = h("div");
  const lastOne = h("div");
  later.append(otherDeck, lastOne, botLater);
  const levels = /** @type {Level[]} */ (Object.keys(words.levels));

  /** @param {Element} into @param {string} legend @param {boolean} offer */
  function offerBots(into, legend, offer) {
    const button = (/** @type {Level} */ level) =>
      h("button", { "data-bot": level, onclick: () => actions.addBot(level) }, words.levels[level]);
    refill(into, offer, () => offer && h("fieldset", { class: "bots" }, h("legend", {}, legend), levels.map(button)));
  }

  /** @param {import("./state.js").State} state */
  function render(state) {
    const { room, seats, opened, elsewhere, assignment, settles } = state;
    element.hidden = room.phase !== "waiting";
    if (element.hidden) return;
    const [seated, free, away] = [seats.length > 0, room.players.includes(null), awaited(state)];
    const inviting = seated && free && !room.matched && away.length === 0;
    const searching = seated && room.matched === true;
    const beckoning = state.watching === "watch" && free && !room.matched;
    element.classList.toggle("bare", !inviting && !beckoning);
    cancel.hidden = !seated;
    sit.hidden = !free || state.watching !== "full";
    refill(invite, [inviting, beckoning, away], () => {
      const code = h("p", { class: "short-code" }, room.code);
      if (inviting)
        return [
          h("h2", {}, say.invite),
          h("p", {}, say.how),
          shareBox(server, `r/${room.code}`, say.link),
          h("p", {}, say.code),
          code,
          storageNotice(),
        ];
      if (beckoning)
        return [h("h2", {}, say.scan), qrTo(server, `r/${room.code}`), h("p", {}, say.orType(siteName(server))), code];
      const backs = [0, 1, 2].map(() => h("span", { class: "mini back" }));
      return [h("div", { class: "shuffle" }, backs), away.length > 0 && h("p", {}, say.steppedAway(away))];
    });
    instead.render(state);
    offerBots(bots, say.addBot, inviting);
    later.classList.toggle("offering", searching);
    const deck = searching && free && elsewhere;
    refill(
      otherDeck,
      deck,
      () =>
        deck && [
          h("p", {}, say.elsewhere(deck.name)),
          h("button", { class: "primary", onclick: () => actions.newOpponent(deck.id) }, say.playThere(deck.name)),
        ],
    );
    const waited = performance.now() - opened > (room.class ? offerInClassAfter : offerBotAfter);
    const offering = searching && free && (waited || assignment?.lastAsks === true);
    const last = offering && assignment?.last;
    refill(lastOne, [last, settles, assignment?.lastAsks], () => {
      if (!last) return null;
      const label = settles ? say.forThose([last]) : words.class.playLast(last);
      return [
        h("button", { class: "primary", "aria-disabled": String(settles), onclick: actions.settle }, label),
        assignment?.lastAsks && h("p", {}, words.result.asked([last])),
      ];
    });
    offerBots(botLater, room.class ? words.class.orBot : say.nobody, offering);
  }
  return { element, render };
}
