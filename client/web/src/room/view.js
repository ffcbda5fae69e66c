// Makes the room's page match the state, touching only what has changed.
import { h, icon, mark, refill, setText } from "../dom.js";
import { asset, confirmFirst, logo, sheet, storageNotice } from "../frame.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { board } from "./board.js";
import { resultPanel } from "./result.js";
import { muted, toggleMute } from "./sound.js";
import { cardLooks, firstCard, headline, isMe, myTurn, nameOf, secondsLeft } from "./state.js";
import { waitingPanel } from "./waiting.js";

/** @typedef {import("./state.js").State} State */

const say = words.room;

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions @param {AbortSignal} signal */
export function roomView(setting, actions, signal) {
  const { room: first, server, pictures } = setting;
  const cards = board(first, pictures, actions.flip, signal);
  const waiting = waitingPanel(setting, actions);
  const result = resultPanel(actions);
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
    { class: "tool", "aria-label": say.menu, onclick: () => openMenu() },
    icon("M4 7h16M4 12h16M4 17h16"),
  );
  const element = h(
    "main",
    { class: "room", "data-code": first.code },
    h(
      "div",
      { class: "bar" },
      logo(),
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
    reactions,
    banner,
  );
  signal.addEventListener("abort", () => setTab("flipside", false));

  /** @type {State} */
  let shown;
  let phase = "";

  function openMenu() {
    const { room, seats } = shown;
    /** @param {string} label @param {string} question @param {() => void} act */
    const careful = (label, question, act) => {
      const onclick = () => {
        dialog.close();
        confirmFirst(question, label, act);
      };
      return h("button", { onclick }, label);
    };
    const mayResign = room.phase === "playing" && seats.length === 1 && !room.players[seats[0]]?.out;
    const buttons = [
      mayResign && careful(say.resign, say.resignAsk, actions.resign),
      careful(say.leave, say.leaveAsk, actions.leave),
    ];
    const share = shareBox(server, `w/${room.code}`, say.watchLink);
    const dialog = sheet(
      say.title(room.code),
      h("p", {}, say.watchLink),
      share,
      storageNotice(),
      seats.length > 0 && h("div", { class: "row" }, buttons),
    );
  }

  /** @param {State} state */
  function render(state) {
    shown = state;
    const { room, seats } = state;
    const mine = myTurn(state);
    const looks = cardLooks(state);
    element.dataset.phase = room.phase;
    element.classList.toggle("mine", mine);
    status.dataset.seat = String(room.turn ?? "");
    cards.render(looks);
    waiting.render(state);
    result.render(state);
    refill(players, [room.players, room.turn, seats, [...state.reactions]], () =>
      room.players.map((_, seat) => chip(state, seat)),
    );
    const up = looks.filter(({ look }) => look === "up" || look === "missed").slice(-2);
    refill(reading, up, () => up.map(({ face }) => h("p", { dir: "auto" }, face)));

    setText(turn, isMe(state, room.turn) && firstCard(room) >= 0 ? say.secondCard : headline(state));
    const left = secondsLeft(state);
    setText(clock, left === null ? "" : say.seconds(Math.ceil(left)));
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

/** @param {State} state */
function bannerText({ troubled, connected, watching, opened }) {
  const now = performance.now();
  if (troubled !== null && now - troubled > 1000) return connected ? say.reconnecting : say.connecting;
  return watching === "full" && now - opened < 6000 ? say.full : "";
}

/** @param {State} state @param {number} seat */
function chip(state, seat) {
  const { room } = state;
  const player = room.players[seat];
  const score = player ?? room.left?.find((left) => left.seat === seat);
  if (!score) return h("li", { class: "free" }, mark(seat), h("span", { class: "name" }, say.freeSeat));
  const { tags } = say;
  const tag = !player
    ? tags.left
    : player.out
      ? tags.out
      : !player.online
        ? tags.away
        : player.bot
          ? tags.bot
          : isMe(state, seat) && tags.you;
  const reaction = state.reactions.get(seat);
  return h(
    "li",
    { "data-seat": seat, "aria-current": room.turn === seat && "true" },
    mark(seat),
    h("span", { class: "name" }, h("bdi", {}, nameOf(room, seat)), tag && h("small", {}, tag)),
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
