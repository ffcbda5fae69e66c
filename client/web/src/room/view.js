// Makes the room's page match the state, touching only what has changed.
import { h, icon, mark, refill, setText } from "../dom.js";
import { asset, logo } from "../frame.js";
import { words } from "../words.js";
import { claimPanel } from "./absence.js";
import { board } from "./board.js";
import { askBeforeGoingHome, openMenu } from "./menu.js";
import { banner as bannerText, secondsToClaim } from "./people.js";
import { resultPanel } from "./result.js";
import { muted, toggleMute } from "./sound.js";
import { cardLooks, firstCard, headline, isMe, justTapped, myTurn, secondsLeft, settling, urgent } from "./state.js";
import { waitingPanel } from "./waiting.js";

/** @typedef {import("./state.js").State} State */

const say = words.room;

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions @param {AbortSignal} signal */
export function roomView(setting, actions, signal) {
  const { room: first, server, pictures } = setting;
  const cards = board(first, pictures, actions.flip, signal);
  const waiting = waitingPanel(setting, actions);
  const result = resultPanel(setting, actions);
  const absence = claimPanel(actions);
  const home = logo();
  home.addEventListener("click", (event) => askBeforeGoingHome(event, shown));
  const players = h("ul", { class: "players", "aria-label": say.players, "data-count": first.players.length });
  const [turn, clock, watchers] = [
    h("span", { class: "turn" }),
    h("span", { class: "clock" }),
    h("span", { class: "watchers" }),
  ];
  const status = h("div", { class: "status" }, turn, clock);
  const banner = h("p", { class: "banner", role: "status" });
  // Long faces are small on a phone's cards, so those that are up are repeated here.
  const reading = h("div", { class: "reading", "aria-hidden": "true", hidden: pictures.size > 0 });
  const reactions = h(
    "div",
    { class: "reactions", role: "group", "aria-label": say.react },
    Object.entries(say.reactions).map(([emoji, label]) =>
      h("button", { "aria-label": label, onclick: () => actions.react(emoji) }, emoji),
    ),
  );
  const mute = h(
    "button",
    { class: "tool mute", "aria-label": say.mute, onclick: toggleMute },
    icon("M4 9v6h4l5 4V5L8 9z"),
    icon("M16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12"),
    icon("M16.5 9.5l5 5m0-5l-5 5"),
  );
  const menu = h(
    "button",
    { class: "tool", "aria-label": say.menu, onclick: () => openMenu(server, () => shown, actions) },
    icon("M4 7h16M4 12h16M4 17h16"),
  );
  const element = h(
    "main",
    { class: "room", "data-code": first.code },
    h(
      "div",
      { class: "bar" },
      home,
      h("h1", { class: "unseen", tabindex: -1 }, say.title(first.code)),
      watchers,
      mute,
      menu,
    ),
    players,
    status,
    cards.element,
    reading,
    waiting.element,
    result.element,
    absence.element,
    reactions,
    banner,
  );
  signal.addEventListener("abort", () => setTab("flipside", false));

  /** @type {State} */
  let shown;
  let phase = "";

  /** @param {State} state */
  function render(state) {
    shown = state;
    const { room, seats } = state;
    const mine = myTurn(state);
    const looks = cardLooks(state);
    element.dataset.phase = room.phase;
    element.classList.toggle("mine", mine);
    status.dataset.seat = String(room.turn ?? "");
    cards.render(looks, justTapped(state));
    cards.element.classList.toggle("settling", settling(state));
    absence.render(state);
    waiting.render(state);
    result.render(state);
    const tags = room.players.map((_, seat) => tagOf(state, seat));
    refill(players, [room.players, room.left, room.turn, tags, [...state.reactions]], () =>
      tags.map((tag, seat) => chip(state, seat, tag)),
    );
    const up = looks.filter(({ look }) => look === "up" || look === "missed").slice(-2);
    refill(reading, up, () => up.map(({ face }) => h("p", { dir: "auto" }, face)));

    setText(turn, isMe(state, room.turn) && firstCard(room) >= 0 ? say.secondCard : headline(state));
    const left = secondsLeft(state);
    setText(clock, left === null ? "" : say.seconds(Math.ceil(left)));
    status.classList.toggle("urgent", urgent(state));
    status.style.setProperty("--left", String(left === null ? 0 : left / (room.turnSeconds ?? 1)));
    setText(watchers, state.watchers > 0 ? say.watchers(state.watchers) : "");
    setText(banner, bannerText(state));
    mute.setAttribute("aria-pressed", String(muted()));
    reactions.classList.toggle("absent", seats.length !== 1 || room.players.length === 1);
    setTab(`${mine ? "▶ " : ""}${headline(state)} · flipside`, mine);

    // The focus is moved only when what had it has gone from the page.
    const focused = document.activeElement;
    const adrift =
      !(focused instanceof HTMLElement) ||
      focused === document.body ||
      focused.tagName === "H1" ||
      !focused.offsetParent;
    if (state.connected && phase !== room.phase) {
      phase = room.phase;
      if (phase === "playing" && adrift && seats.length > 0) cards.focus();
    }
  }

  return { element, render };
}

/** The word beside a name. @param {State} state @param {number} seat */
function tagOf(state, seat) {
  const player = state.room.players[seat];
  const { tags } = say;
  if (!player) return tags.left;
  if (player.out) return tags.out;
  if (secondsToClaim(state, seat) > 0) return say.awayFor(secondsToClaim(state, seat));
  if (!player.online) return tags.away;
  if (player.timeouts) return say.timeouts(player.timeouts);
  if (player.bot) return tags.bot;
  return isMe(state, seat) ? tags.you : "";
}

/** @param {State} state @param {number} seat @param {string} tag */
function chip(state, seat, tag) {
  const { room } = state;
  const score = room.players[seat] ?? room.left?.find((left) => left.seat === seat);
  if (!score) return h("li", { class: "free" }, mark(seat), h("span", { class: "name" }, say.freeSeat));
  const reaction = state.reactions.get(seat);
  return h(
    "li",
    { "data-seat": seat, "aria-current": room.turn === seat && "true" },
    mark(seat),
    h("span", { class: "name" }, h("bdi", {}, score.name), tag && h("small", {}, tag)),
    h("span", { class: "score" }, say.score(score.pairs, score.turns)),
    reaction && h("span", { class: "reaction", "aria-hidden": "true" }, reaction.emoji),
  );
}

/** The title and the icon say whose turn it is to somebody in another tab. @param {string} title @param {boolean} mine */
function setTab(title, mine) {
  if (document.title === title) return;
  document.title = title;
  const [tabIcon, wanted] = [document.querySelector("link[rel=icon]"), asset(mine ? "turn.svg" : "icon.svg")];
  if (tabIcon?.getAttribute("href") !== wanted) tabIcon?.setAttribute("href", wanted);
}
