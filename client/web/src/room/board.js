// The grid of cards. Its buttons are made once and never move, so neither does the focus.
import { fill, h, marks } from "../dom.js";
import { words } from "../words.js";
import { placeOf } from "./state.js";

/**
 * @typedef {object} CardLook
 * @property {"down" | "lifted" | "up" | "missed" | "matched" | "hinted"} look lifted is tapped, with no answer yet
 * @property {string | null} face
 * @property {number} [owner]
 * @property {string} [ownerName]
 */

/** How long a card takes to turn, as in board.css. */
const turnTime = 260;

/**
 * @param {{rows: number, cols: number}} grid
 * @param {Map<string, string>} pictures
 * @param {(card: number) => void} onTap
 * @param {AbortSignal} signal
 */
export function board({ rows, cols }, pictures, onTap, signal) {
  let current = 0;
  const cards = Array.from({ length: rows * cols }, (_, card) => {
    const front = h("span", { class: "front" });
    const place = placeOf(cols, card);
    const button = h(
      "button",
      {
        class: "card",
        "data-card": card,
        tabindex: card ? -1 : 0,
        onclick: () => onTap(card),
        onfocus: () => rove(card),
      },
      h("span", { class: "sides", "aria-hidden": "true" }, h("span", { class: "back", "data-place": place }), front),
    );
    return { button, front, place, key: "", face: "", wipe: 0 };
  });
  const row = (/** @type {number} */ r) =>
    h(
      "div",
      { role: "row" },
      cards.slice(r * cols, (r + 1) * cols).map(({ button }) => h("div", { role: "gridcell" }, button)),
    );
  const grid = h(
    "div",
    { class: "grid", role: "grid", "aria-label": words.room.board, onkeydown },
    Array.from({ length: rows }, (_, r) => row(r)),
  );
  const element = h("div", { class: "board" }, grid);

  /** One card at a time is in the tab order. @param {number} card */
  function rove(card) {
    cards[current].button.tabIndex = -1;
    current = card;
    cards[current].button.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [r, c] = [Math.floor(current / cols), current % cols];
    const to = {
      ArrowLeft: [r, c - 1],
      ArrowRight: [r, c + 1],
      ArrowUp: [r - 1, c],
      ArrowDown: [r + 1, c],
      Home: [r, 0],
      End: [r, cols - 1],
    }[event.key];
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (to[0] >= 0 && to[0] < rows && to[1] >= 0 && to[1] < cols) cards[to[0] * cols + to[1]].button.focus();
  }

  const sizes = new ResizeObserver(() => {
    const [w, tall] = [element.clientWidth / cols, element.clientHeight / rows];
    const longest = 2.1; // the most that one side of a card exceeds the other by
    const [width, height] = [
      Math.floor(Math.min(w, tall * (pictures.size > 0 ? 1.6 : longest))),
      Math.floor(Math.min(tall, w * longest)),
    ];
    grid.style.setProperty("--w", `${width}px`);
    grid.style.setProperty("--h", `${height}px`);
    grid.classList.toggle("small", Math.min(width, height) < 48);
    for (const { front } of cards) fit(front);
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());

  /** @param {CardLook[]} looks @param {number} [resting] a card that takes no tap just now */
  function render(looks, resting) {
    for (const [i, { look, face, owner, ownerName = "" }] of looks.entries()) {
      const card = cards[i];
      card.button.classList.toggle("settling", i === resting);
      const key = `${look} ${owner} ${ownerName} ${face}`;
      if (card.key === key) continue;
      card.key = key;
      const { button, front, place } = card;
      button.dataset.look = look;
      const label = face === null ? words.card.hidden(place) : words.card.shown(place, face);
      button.setAttribute(
        "aria-label",
        face !== null && owner !== undefined ? words.card.matched(place, face, ownerName) : label,
      );
      clearTimeout(card.wipe);
      if (face === null) {
        // The face leaves the page as soon as the card has turned, so there is nothing to peek at.
        card.face = "";
        card.wipe = setTimeout(() => fill(front), turnTime);
        continue;
      }
      front.dataset.seat = String(owner ?? "");
      front.dataset.mark = owner === undefined ? "" : marks[owner];
      if (card.face === face) continue;
      card.face = face;
      const picture = pictures.get(face);
      fill(front, picture && h("span", { class: "picture" }, picture), h("span", { class: "text", dir: "auto" }, face));
      fit(front);
    }
  }

  return { element, render, focus: () => cards[current].button.focus({ preventScroll: true }) };
}

/**
 * Gives a face the largest type that fits its card. Words are kept whole for as long as that stays readable.
 * @param {HTMLElement} front
 */
function fit(front) {
  const text = front.lastElementChild;
  if (!(text instanceof HTMLElement) || text.clientWidth === 0) return;
  const side = Math.min(front.clientWidth, front.clientHeight);
  const pictured = front.children.length > 1;
  const fits = () => text.scrollWidth <= text.clientWidth && (pictured || text.offsetHeight <= front.clientHeight - 4);
  const shrink = (/** @type {number} */ from, /** @type {number} */ to) => {
    for (let size = from; ; size = Math.max(size * 0.92, to)) {
      text.style.fontSize = `${size}px`;
      if (fits() || size <= to) return fits();
    }
  };
  const largest = Math.max(side * (pictured ? 0.15 : 0.34), 12);
  text.classList.remove("broken");
  if (shrink(largest, pictured ? 8 : 11)) return;
  text.classList.add("broken");
  shrink(pictured ? 8 : Math.min(largest, 16), 4);
}
