// Plays a finished game back, by itself or a flip at a time.

import { board } from "../cards/board.js";
import { faceName } from "../cards/decks.js";
import { placeOf } from "../cards/place.js";
import { spotlight } from "../cards/spotlight.js";
import { icon } from "../design/page-icons.js";
import { fill, h, setText } from "../dom.js";
import { cardsText } from "../room/events.js";
import { sentences, t } from "../words.js";
import { forced, won } from "./analysis.js";

const verdicts = {
  recalled: t("review.verdicts.recalled"),
  lucky: t("review.verdicts.lucky"),
  forced: t("review.verdicts.forced"),
  slip: t("review.verdicts.slip"),
  explored: t("review.verdicts.explored"),
  unfinished: t("review.verdicts.unfinished"),
  resigned: t("review.verdicts.resigned"),
};

/** A moment is a turn's first card, or its end. @typedef {{index: number, ended: boolean}} Moment */

/**
 * @param {Review} review @param {string[]} names @param {import("../cards/decks.js").Faces} faces @param {AbortSignal} signal
 * @param {(turns: number) => void} onMove is told how many turns have been played
 */
export function replay(review, names, faces, signal, onMove) {
  /** @type {Moment[]} */
  const moments = review.history.flatMap((turn, index) => [
    ...(turn.cards.length > 1 ? [{ index, ended: false }] : []),
    { index, ended: true },
  ]);
  const [cards, large] = [board(review, faces, () => {}, signal), spotlight(faces)];
  cards.element.addEventListener("mousedown", (event) => event.preventDefault()); // with the focus, it would take the arrows
  const caption = h("p", { class: "caption" });
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    dir: "ltr", // as the plots are
    max: moments.length,
    value: 0,
    "aria-label": t("review.position"),
    oninput: () => stepTo(at()),
  });
  const at = () => slider.valueAsNumber;
  const toggle = h("button", { class: "primary", onclick: () => setPlaying(!playing) });
  let [playing, timer] = [false, 0];

  /** @param {number} position 0 is before the first flip */
  function show(position) {
    slider.value = String(position);
    const moment = moments[at() - 1] ?? { index: -1, ended: false };
    const looks = looksAt(review, names, moment);
    cards.render(looks);
    large.element.hidden = cards.readable();
    large.render(looks.filter((_, card) => review.history[moment.index]?.cards.includes(card) && looks[card].face));
    setText(
      caption,
      at() === 0 ? sentences(!review.open && t("review.start"), t("review.keys")) : captionAt(review, names, moment),
    );
    onMove(Math.max(moment.index + Number(moment.ended), 0));
  }

  function playOn() {
    if (at() === moments.length) return setPlaying(false);
    const pause = moments[at() - 1]?.ended ? 2200 : 900;
    timer = setTimeout(() => {
      show(at() + 1);
      playOn();
    }, pause);
  }

  /** @param {boolean} wanted */
  function setPlaying(wanted) {
    inSight.disconnect();
    clearTimeout(timer);
    playing = wanted;
    fill(toggle, icon(playing ? "pause" : "play"), playing ? t("review.pause") : t("review.play"));
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (playing && at() === moments.length) show(0);
    if (playing) playOn();
  }

  /** @param {number} position */
  function stepTo(position) {
    setPlaying(false);
    show(position);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const within = event.target instanceof Element && event.target.closest("input, dialog");
    const elsewhere = within && !within.contains(element);
    if (step && !elsewhere && !event.defaultPrevented && !event.altKey && !event.metaKey) stepTo(at() + step);
  }

  const inSight = new IntersectionObserver(
    (seen) => seen.some(({ isIntersecting }) => isIntersecting) && setPlaying(true),
    { threshold: 0.6 },
  );
  addEventListener("keydown", onkeydown, { signal });
  signal.addEventListener("abort", () => setPlaying(false));
  stepTo(0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) inSight.observe(cards.element);

  const endOf = (/** @type {number} */ turn) => moments.findIndex(({ index, ended }) => ended && index === turn) + 1;
  const slips = moments.flatMap(({ index, ended }, i) =>
    ended && review.history[index].verdict === "slip" ? i + 1 : [],
  );
  const buttons = [
    h("button", { "aria-label": t("review.back"), onclick: () => stepTo(at() - 1) }, icon("back")),
    toggle,
    h("button", { "aria-label": t("review.next"), onclick: () => stepTo(at() + 1) }, icon("next")),
  ];
  const nextSlip = () => stepTo(slips.find((slip) => slip > at()) ?? slips[0]);
  const element = h(
    "section",
    { class: `panel replay places ${review.open ? "face-up" : ""}`, "aria-label": t("review.replay") },
    cards.element,
    large.element,
    slider,
    h("div", { class: "row", dir: "ltr" }, buttons),
    caption,
    slips.length > 0 && h("button", { onclick: nextSlip }, t("review.nextSlip")),
  );
  return {
    element,
    /** @param {number} turn its index */
    showTurn(turn) {
      stepTo(endOf(turn));
      element.scrollIntoView({ block: "nearest" });
    },
  };
}

/** @param {Review} review @param {string[]} names @param {Moment} moment */
function looksAt({ history, solution, open }, names, { index, ended }) {
  /** @type {import("../cards/board.js").CardLook[]} */
  const looks = solution.map((face) => (open ? { look: "open", face } : { look: "down", face: null }));
  for (const [i, turn] of history.slice(0, index + 1).entries()) {
    const { seat: owner, cards, known = [] } = turn;
    if (won(turn) && (i < index || ended)) {
      for (const card of cards)
        looks[card] = { look: "matched", face: solution[card], owner, ownerName: names[owner], fresh: i === index };
    } else if (i === index) {
      for (const card of ended ? known : []) looks[card] = { look: "hinted", face: solution[card] };
      for (const card of cards.slice(0, ended ? 2 : 1))
        looks[card] = { look: ended ? "missed" : open ? "picked" : "up", face: solution[card] };
    }
  }
  return looks;
}

/** @param {Review} review @param {string[]} names @param {Moment} moment */
function captionAt(review, names, { index, ended }) {
  const { history, solution, cols } = review;
  const turn = history[index];
  const named = (/** @type {number} */ card) =>
    t("review.card", { face: faceName(review.deck, solution[card]), place: placeOf(cols, card) });
  const told = [
    t("review.turn", { n: index + 1, name: names[turn.seat] }),
    cardsText(turn.cards.slice(0, ended ? 2 : 1).map(named)),
  ];
  const plain = won(turn)
    ? review.open && t("review.verdicts.pair")
    : turn.verdict === "explored" && t("review.verdicts.miss");
  if (ended) told.push((!review.par && plain) || verdicts[forced(review, index) ? "forced" : turn.verdict]);
  if (ended && turn.known)
    told.push(
      t("review.partner", {
        card: named(turn.known[0]),
        place: placeOf(cols, turn.known[1]),
        n: (turn.seenAt ?? 0) + 1,
      }),
    );
  return sentences(...told);
}
