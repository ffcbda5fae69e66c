// What stands in the board's place until everybody is there.

import { h, refill } from "../dom.js";
import { link, storageNotice } from "../frame.js";
import { qrTo, shareBox, siteName } from "../share.js";
import { levels } from "../terms.js";
import { namesOf, t } from "../words.js";
import { substituteButtons } from "./absence.js";
import { awaited } from "./state.js";

/** In ms. A classmate is worth a longer wait than a stranger. */
const [offerBotAfter, offerInClassAfter] = [10000, 20000];

/** @param {import("./state.js").Setting} setting @param {import("./step.js").Actions} actions */
export function waitingPanel(setting, actions) {
  const { server } = setting;
  const instead = substituteButtons(setting, actions);
  const sit = link(`r/${setting.room.code}`, t("result.sit"), "button primary");
  const cancelled = h("div");
  const otherDeck = h("div");
  const [invite, bots, later] = [h("div"), h("div"), h("div", { class: "later", "aria-live": "polite" })];
  const cancel = h("button", { onclick: actions.leave }, t("waiting.cancel"));
  const element = h(
    "section",
    { class: "waiting", tabindex: 0, "aria-label": t("waiting.forPlayers") },
    cancelled,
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

  /** @param {Element} into @param {string} legend @param {boolean} offer */
  function offerBots(into, legend, offer) {
    const button = (/** @type {Level} */ level) =>
      h("button", { "data-bot": level, onclick: () => actions.addBot(level) }, levels[level]);
    refill(
      into,
      offer,
      () =>
        offer &&
        h(
          "fieldset",
          { class: "bots" },
          h("legend", {}, legend),
          /** @type {Level[]} */ (Object.keys(levels)).map(button),
        ),
    );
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
    refill(cancelled, room.cancelled, () => room.cancelled && h("p", { class: "notice" }, t("waiting.cancelled")));
    refill(invite, [inviting, beckoning, away], () => {
      const code = h("p", { class: "short-code" }, room.code);
      if (inviting)
        return [
          h("h2", {}, t("waiting.invite")),
          h("p", {}, t("waiting.how")),
          shareBox(server, `r/${room.code}`, t("waiting.link")),
          h("p", {}, t("waiting.code")),
          code,
          storageNotice(),
        ];
      if (beckoning)
        return [
          h("h2", {}, t("waiting.scan")),
          qrTo(server, `r/${room.code}`),
          h("p", {}, t("waiting.orType", { site: siteName(server) })),
          code,
        ];
      const backs = [0, 1, 2].map(() => h("span", { class: "mini back" }));
      return [
        h("div", { class: "shuffle" }, backs),
        away.length > 0 && h("p", {}, t("waiting.steppedAway", namesOf(away))),
      ];
    });
    instead.render(state);
    offerBots(bots, t("waiting.addBot"), inviting);
    later.classList.toggle("offering", searching);
    const deck = searching && free && elsewhere;
    refill(
      otherDeck,
      deck,
      () =>
        deck && [
          h("p", {}, t("waiting.elsewhere", { deck: deck.name })),
          h(
            "button",
            { class: "primary", onclick: () => actions.newOpponent(deck.id) },
            t("waiting.playThere", { deck: deck.name }),
          ),
        ],
    );
    const waited = state.now - opened > (room.class ? offerInClassAfter : offerBotAfter);
    const offering = searching && free && (waited || assignment?.lastAsks === true);
    const last = offering && assignment?.last;
    refill(lastOne, [last, settles, assignment?.lastAsks], () => {
      if (!last) return null;
      const label = settles ? t("waiting.forThose", namesOf([last])) : t("class.playLast", { name: last });
      return [
        h("button", { class: "primary", "aria-disabled": String(settles), onclick: actions.settle }, label),
        assignment?.lastAsks && h("p", {}, t("result.asked", namesOf([last]))),
      ];
    });
    offerBots(botLater, room.class ? t("class.orBot") : t("waiting.nobody"), offering);
  }
  return { element, render };
}
