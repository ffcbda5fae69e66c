// Makes the room's page match the state, touching only what has changed.

import { board } from "../cards/board.js";
import { spotlight } from "../cards/spotlight.js";
import { h, setText } from "../dom.js";
import { asset } from "../frame.js";
import { showPlaces } from "../preferences.js";
import { steady } from "../taps.js";
import { commentary } from "../watch/commentary.js";
import { t } from "../words.js";
import { claimPanel } from "./absence.js";
import { keepAwake } from "./awake.js";
import { roomBar } from "./bar.js";
import { confetti } from "./confetti.js";
import { reactions } from "./events.js";
import { celebrating, headline, prompt } from "./headline.js";
import { pausePanel } from "./pause.js";
import { banner as bannerText } from "./people.js";
import { resultPanel } from "./result.js";
import { scoreboard } from "./scoreboard.js";
import { speech } from "./speech.js";
import { cardLooks, inTheSpotlight, justTapped, myTurn, secondsLeft, settling, urgent } from "./state.js";
import { waitingPanel } from "./waiting.js";

/** @typedef {import("./state.js").State} State */

/** @param {import("./state.js").Setting} setting @param {import("./step.js").Actions} actions @param {AbortSignal} signal */
export function roomView(setting, actions, signal) {
  const { room: first, faces } = setting;
  const cards = board(first, faces, actions.flip, signal);
  const large = spotlight(faces);
  const voice = speech(faces, signal);
  const [bar, players] = [roomBar(setting, actions, voice.element), scoreboard(first.players.length, actions)];
  const offers = [waitingPanel(setting, actions), resultPanel(setting, actions, signal), claimPanel(actions)];
  const panels = [...offers, pausePanel(), commentary(setting), confetti()];
  const guards = offers.map(({ element }) => steady(element));
  const [turn, clock] = [h("span", { class: "turn" }), h("span", { class: "clock" })];
  const status = h("div", { class: "status" }, turn, clock);
  const banner = h("p", { class: "banner", role: "status" });
  const buttons = h(
    "div",
    { class: "reactions", role: "group", "aria-label": t("room.react") },
    Object.entries(reactions).map(([emoji, label]) =>
      h("button", { class: "tool", "aria-label": label, onclick: () => actions.react(emoji) }, emoji),
    ),
  );
  const element = h(
    "main",
    { class: "room", "data-code": first.code, "data-count": first.players.length, onclick: actions.stray },
    bar.element,
    players.element,
    status,
    cards.element,
    panels.map((panel) => panel.element),
    buttons,
    large.element,
    banner,
  );
  const awake = keepAwake(signal);
  signal.addEventListener("abort", () => setTab("flipside", false));
  let phase = "";

  /** @param {State} state */
  function render(state) {
    const { room, seats, watching } = state;
    const mine = myTurn(state);
    element.dataset.phase = room.phase;
    element.classList.toggle("mine", mine);
    element.classList.toggle("paused", Boolean(room.paused));
    element.classList.toggle("watching", Boolean(watching));
    element.classList.toggle("face-up", Boolean(room.open));
    element.classList.toggle("places", showPlaces());
    element.classList.toggle("celebrating", celebrating(state));
    for (const part of [bar, players, ...panels, awake, voice]) part.render(state);
    cards.render(cardLooks(state), justTapped(state));
    cards.element.classList.toggle("settling", settling(state));
    large.element.hidden = cards.readable();
    large.render(cards.readable() ? [] : inTheSpotlight(state));

    const [said, left] = [prompt(state), secondsLeft(state)];
    setText(turn, said);
    setText(clock, left === null ? "" : t("room.seconds", { n: Math.ceil(left) }));
    status.dataset.seat = String(room.turn ?? "");
    status.classList.toggle("long", said.length > (left === null ? 22 : 16));
    status.classList.toggle("urgent", urgent(state));
    status.style.setProperty("--left", String(left === null ? 0 : left / (room.turnSeconds ?? 1)));
    element.style.setProperty("--tools", String(bar.element.querySelectorAll(".tool:not([hidden])").length));
    setText(banner, bannerText(state));
    buttons.hidden = Boolean(watching) || room.players.length === 1 || seats.length > 1;
    element.classList.toggle("reacting", !buttons.hidden);
    setTab(`${mine ? "▶ " : ""}${headline(state)} · flipside`, mine);

    for (const guard of guards) guard(phase !== "");

    // The focus is moved only when what had it has gone from the page.
    const focused = document.activeElement;
    const adrift =
      !(focused instanceof HTMLElement) ||
      focused === document.body ||
      focused.tagName === "H1" ||
      !focused.offsetParent;
    if (state.connected && phase !== (room.paused ? "paused" : room.phase)) {
      phase = room.paused ? "paused" : room.phase;
      if (phase === "playing" && adrift && seats.length > 0) cards.focus();
    }
  }

  return { element, render };
}

/** The title and the icon say whose turn it is to somebody in another tab. @param {string} title @param {boolean} mine */
function setTab(title, mine) {
  if (document.title === title) return;
  document.title = title;
  const [tabIcon, wanted] = [document.querySelector("link[rel=icon]"), asset(mine ? "turn.svg" : "icon.svg")];
  if (tabIcon?.getAttribute("href") !== wanted) tabIcon?.setAttribute("href", wanted);
}
