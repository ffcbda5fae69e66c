// The offers to go on without somebody: during a game, and between games.
import { announce, h, refill } from "../dom.js";
import { sheet } from "../frame.js";
import { shareBox } from "../share.js";
import { namesOf, t } from "../words.js";
import { claimOffer, lacksSomebody, substitutes } from "./people.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./step.js").Actions} Actions */

/** @param {Actions} actions */
export function claimPanel(actions) {
  const element = h("section", { class: "absence", "aria-label": t("absence.stop") });

  /** @param {State} state */
  function render(state) {
    const offer = claimOffer(state);
    element.hidden = !offer;
    element.classList.toggle("patient", state.patient);
    refill(element, [offer, state.patient], () => {
      if (!offer) return null;
      if (state.patient) return h("button", { onclick: () => actions.wait(false) }, t("absence.stop"));
      announce(t("absence.long", namesOf(offer.names)));
      const wait = h("button", { onclick: () => actions.wait(true) }, t("absence.wait"));
      if (state.room.class && !offer.out)
        return [
          h("p", {}, t("absence.long", namesOf(offer.names)), " ", t("class.noLoss")),
          h("button", { class: "primary", onclick: actions.moveOn }, t("class.newPartner")),
          wait,
        ];
      return [
        h("p", {}, t("absence.long", namesOf(offer.names))),
        !offer.out &&
          h(
            "button",
            { class: "primary", onclick: () => actions.claim(false) },
            offer.wins ? t("absence.win") : t("absence.playOn"),
          ),
        h("div", { class: "others" }, h("button", { onclick: () => actions.claim(true) }, t("absence.off")), wait),
      ];
    });
  }
  return { element, render };
}

/** @param {import("./state.js").Setting} setting @param {Actions} actions */
export function substituteButtons({ server, room: { code } }, actions) {
  const element = h("div", { class: "substitutes" });
  /** @type {HTMLDialogElement | null} */
  let invitation = null;
  let [phase, wasFree] = ["", false];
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

  /** @param {State} state @returns {boolean} whether they take the place of Play again. In a kept room people are waited for. */
  function render(state) {
    const { room, seats } = state;
    const offers = substitutes(state);
    phase = room.phase;
    const leading = offers.length > 0 && lacksSomebody(state) && !room.kept;
    const label = (/** @type {(typeof offers)[number]} */ offer) =>
      labels[offer === "nobody" && phase === "waiting" ? "start" : offer];
    // It keeps its place until there are enough to start, so that it moves no other.
    const early = phase === "waiting" && seats.length > 0 && room.players.length > 2 && offers.length === 0;
    element.hidden = offers.length === 0 && !early;
    refill(element, [offers, phase, leading, early], () => [
      early && h("button", { disabled: true }, labels.start),
      offers.map((offer, i) =>
        h(
          "button",
          { class: i === 0 && phase === "over" && leading && "primary", onclick: () => choose(offer) },
          label(offer),
        ),
      ),
    ]);
    const free = room.players.includes(null);
    if (invitation && (phase === "playing" || (wasFree && !free))) {
      invitation.close(); // somebody has come
      invitation = null;
    }
    wasFree = free;
    return leading;
  }
  return { element, render };
}
