// Who is playing, and how each of them stands in the game and in the series.
import { shrink } from "../cards/face.js";
import { icon, mark } from "../design/icons.js";
import { h, refill } from "../dom.js";
import { doubleTap } from "../taps.js";
import { t } from "../words.js";
import { helpable } from "./help.js";
import { finishers, secondsToClaim } from "./people.js";
import { isMe } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** @param {number} seats @param {import("./step.js").Actions} actions */
export function scoreboard(seats, actions) {
  const chips = Array.from({ length: seats }, (_, seat) => {
    const [name, score, tag, reaction] = ["name", "score", "tag", "reaction"].map((part) => h("span", { class: part }));
    const help = h("button", { class: "help", onclick: () => actions.help(seat) }, icon("bulb"));
    return { name, help, score, tag, reaction, item: h("li", { "data-seat": seat }, name, help, score, tag, reaction) };
  });
  const element = h(
    "ul",
    { class: seats > 2 ? "players crowd" : "players", "aria-label": t("room.players"), "data-count": seats },
    chips.map(({ item }) => item),
  );

  /** Each part is drawn by itself, so that it moves only when it has changed. @param {State} state */
  function render(state) {
    const { room } = state;
    const played = room.phase === "over" ? finishers(room) : [];
    const series =
      seats > 1 && !room.team && (room.round > 1 || room.phase === "over") && !room.players.some((p) => p?.standIn);
    const coming = newcomers(room);
    for (const [seat, { item, name, help, score, tag, reaction }] of chips.entries()) {
      const sitter = room.players[seat];
      const player = played.find((p) => p.seat === seat) ?? sitter ?? room.left?.find((p) => p.seat === seat);
      const { pairs = 0, turns = 0, wins = 0 } = player ?? {};
      const label = player?.name ?? t("room.freeSeat");
      const now = room.players.findIndex((other) => other && other.id === player?.id);
      const next = coming[seat]?.id !== player?.id && coming[seat];
      const word = next ? t("room.tags.next", { name: next.name }) : player && tagOf(state, now);
      const emoji = state.reactions.find(({ seat }) => seat === now)?.emoji;
      item.classList.toggle("free", !player);
      item.classList.toggle("scoring", state.pair?.seat === seat);
      item.classList.toggle("winner", room.winners?.includes(seat) ?? false);
      item.setAttribute("aria-current", String(room.turn === seat));
      drawHelp(help, state, now === seat && !sitter?.bot ? sitter : null);
      refill(name, [label, help.hidden, innerWidth, innerHeight], () => [mark(seat), h("bdi", {}, label)]);
      fitName(name);
      refill(score, [player?.id, pairs, turns, series && wins], () => [
        player && h("b", {}, pairs),
        player &&
          h(
            "small",
            {},
            h("span", {}, t("room.pairs", { count: pairs })),
            " ",
            h("span", {}, t("room.turns", { count: turns })),
          ),
        player &&
          series &&
          h(
            "span",
            { class: "wins", role: "img", "aria-label": t("room.wins", { count: wins }) },
            icon("trophy"),
            wins,
          ),
      ]);
      refill(tag, word, () => word);
      refill(reaction, emoji, () => emoji && h("span", { "aria-hidden": "true" }, emoji));
    }
  }
  return { element, render };
}

/** It shows everybody who has help, and those with a seat can press it. @param {HTMLButtonElement} button @param {State} state @param {Player | null} person */
function drawHelp(button, { room, seats, now, helpAsked }, person) {
  const { name, help = 0 } = person ?? {};
  button.disabled = seats.length === 0;
  button.hidden = !person || !helpable(room) || (button.disabled && !help);
  if (button.hidden) return;
  button.classList.toggle("settling", now - helpAsked < doubleTap);
  button.title = help ? t("help.level", { name, n: help }) : t("help.for", { name });
  button.setAttribute("aria-label", button.title);
  button.setAttribute("aria-pressed", String(help > 0));
  button.style.setProperty("--level", String(help));
}

/** A name is set smaller until it is hardly taller than its mark, and no word of it is cut short. @param {HTMLElement} holder */
function fitName(holder) {
  const name = /** @type {HTMLElement} */ (holder.lastChild);
  if (name.style.fontSize || !name.clientWidth) return;
  const full = Number.parseFloat(getComputedStyle(name).fontSize);
  shrink(full, Math.max(0.7 * full, 10), (size) => {
    name.style.fontSize = `${size}px`;
    return (
      name.scrollWidth <= name.clientWidth && name.offsetHeight < 1.4 * (holder.firstElementChild?.clientHeight ?? 0)
    );
  });
}

/** For each seat, who has no part in this game and is to play the next there. @param {Room} room */
function newcomers({ players, waiting = [] }) {
  const coming = [...waiting];
  const placed = players.map((player) => (player?.late ? player : !player && coming.shift()));
  return placed.map((next, seat) => next || (players[seat]?.bot && coming.shift()) || undefined);
}

/** The word beside a name. @param {State} state @param {number} seat -1 for somebody who has none now */
function tagOf(state, seat) {
  const player = state.room.players[seat];
  if (!player) return t("room.tags.left");
  if (player.out && state.room.phase === "playing") return t("room.tags.out");
  if (secondsToClaim(state, seat) > 0) return t("room.awayFor", { n: secondsToClaim(state, seat) });
  if (!player.online) return t("room.tags.away");
  if (player.timeouts) return t("room.timeouts", { n: player.timeouts });
  return isMe(state, seat) ? t("room.tags.you") : "";
}
