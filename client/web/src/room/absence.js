// The offers to go on without somebody: during a game, and between games.
import { announce, h, refill } from "../dom.js";
import { sheet } from "../frame.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { claimOffer, substitutes } from "./people.js";
import { doubleTap } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./play.js").Actions} Actions */

const say = words.absence;

/** @param {Actions} actions */
export function claimPanel(actions) {
  const element = h("section", { class: "absence", "aria-label": say.stop });
  let shownAt = 0;

  /** @param {State} state */
  function render(state) {
    const offer = claimOffer(state);
    element.hidden = !offer;
    element.classList.toggle("patient", state.patient);
    refill(element, [offer, state.patient], () => {
      shownAt = performance.now();
      if (!offer) return null;
      if (state.patient) return h("button", { onclick: () => actions.wait(false) }, say.stop);
      announce(say.long(offer.names));
      const wait = h("button", { onclick: () => actions.wait(true) }, say.wait);
      if (state.room.class)
        return [
          h("p", {}, say.long(offer.names), " ", words.class.noLoss),
          h("button", { class: "primary", onclick: actions.moveOn }, words.class.newPartner),
          wait,
        ];
      return [
        h("p", {}, say.long(offer.names)),
        h("button", { class: "primary", onclick: () => actions.claim(false) }, offer.wins ? say.win : say.playOn),
        h("div", { class: "others" }, h("button", { onclick: () => actions.claim(true) }, say.off), wait),
      ];
    });
    element.classList.toggle("settling", performance.now() - shownAt < doubleTap);
  }
  return { element, render };
}

/** @param {import("./state.js").Setting} setting @param {Actions} actions */
export function substituteButtons({ server, room: { code } }, actions) {
  const element = h("div", { class: "substitutes" });
  /** @type {HTMLDialogElement | null} */
  let invitation = null;
  let phase = "";

  /** @param {"nobody" | "guest" | "bot"} substitute */
  function choose(substitute) {
    actions.replace(substitute);
    if (substitute !== "guest" || phase !== "over") return; // a room that is waiting shows its link anyway
    const { invite, how, link } = words.waiting;
    invitation = sheet(invite, h("p", {}, how), shareBox(server, `r/${code}`, link));
  }

  /** @param {State} state @returns {boolean} whether there is any */
  function render(state) {
    const offers = substitutes(state);
    phase = state.room.phase;
    const label = (/** @type {(typeof offers)[number]} */ offer) =>
      words.substitutes[offer === "nobody" && phase === "waiting" ? "start" : offer];
    element.hidden = offers.length === 0;
    refill(element, [offers, phase, state.room.kept], () =>
      offers.map((offer, i) =>
        h(
          "button",
          { class: i === 0 && phase === "over" && !state.room.kept && "primary", onclick: () => choose(offer) },
          label(offer),
        ),
      ),
    );
    if (invitation && offers.length === 0 && state.troubled === null) {
      invitation.close(); // somebody has come
      invitation = null;
    }
    return offers.length > 0;
  }
  return { element, render };
}
