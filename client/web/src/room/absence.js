// The offers to go on without somebody: during a game, and between games.
import { announce, h, refill } from "../dom.js";
import { sheet } from "../frame.js";
import { shareBox } from "../share.js";
import { namesOf, t } from "../words.js";
import { claimOffer, substitutes } from "./people.js";
import { doubleTap } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./play.js").Actions} Actions */

/** @param {Actions} actions */
export function claimPanel(actions) {
  const element = h("section", { class: "absence", "aria-label": t("absence.stop") });
  let shownAt = 0;

  /** @param {State} state */
  function render(state) {
    const offer = claimOffer(state);
    element.hidden = !offer;
    element.classList.toggle("patient", state.patient);
    refill(element, [offer, state.patient], () => {
      shownAt = performance.now();
      if (!offer) return null;
      if (state.patient) return h("button", { onclick: () => actions.wait(false) }, t("absence.stop"));
      announce(t("absence.long", namesOf(offer.names)));
      const wait = h("button", { onclick: () => actions.wait(true) }, t("absence.wait"));
      if (state.room.class)
        return [
          h("p", {}, t("absence.long", namesOf(offer.names)), " ", t("class.noLoss")),
          h("button", { class: "primary", onclick: actions.moveOn }, t("class.newPartner")),
          wait,
        ];
      return [
        h("p", {}, t("absence.long", namesOf(offer.names))),
        h(
          "button",
          { class: "primary", onclick: () => actions.claim(false) },
          offer.wins ? t("absence.win") : t("absence.playOn"),
        ),
        h("div", { class: "others" }, h("button", { onclick: () => actions.claim(true) }, t("absence.off")), wait),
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
  const labels = {
    nobody: t("substitutes.nobody"),
    start: t("substitutes.start"),
    guest: t("substitutes.guest"),
    bot: t("substitutes.bot"),
  };

  /** @param {"nobody" | "guest" | "bot"} substitute */
  function choose(substitute) {
    actions.replace(substitute);
    if (substitute !== "guest" || phase !== "over") return; // a room that is waiting shows its link anyway
    invitation = sheet(
      t("waiting.invite"),
      h("p", {}, t("waiting.how")),
      shareBox(server, `r/${code}`, t("waiting.link")),
    );
  }

  /** @param {State} state @returns {boolean} whether there is any */
  function render(state) {
    const offers = substitutes(state);
    phase = state.room.phase;
    const label = (/** @type {(typeof offers)[number]} */ offer) =>
      labels[offer === "nobody" && phase === "waiting" ? "start" : offer];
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
