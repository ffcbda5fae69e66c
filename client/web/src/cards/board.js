// The grid of cards. Its buttons are made once and never move, so neither does the focus.
import { mark } from "../design/icons.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { clearFace, fitFace, showFace, typeFor } from "./face.js";
import { placeOf } from "./place.js";

/**
 * @typedef {object} CardLook
 * @property {"down" | "lifted" | "up" | "missed" | "matched" | "hinted" | "reminded" | "open" | "picked"} look Lifted is tapped,
 * with no answer yet, and reminded shows through its back. Where all lie face up, open is in place of down, and picked of up.
 * @property {string | null} face
 * @property {number} [owner]
 * @property {string} [ownerName]
 * @property {boolean} [fresh] whether it has only just been matched
 */

/** How long a card takes to turn, as in tokens.css. */
const turnTime = 260;

/** The least and the most that a card's height is of its width. A photo is cut to its card's shape, which so stays nearer a square. */
const shapes = { photos: [0.7, 1.4], others: [0.52, 1.9] };

const labels = { matched: "card.matched", reminded: "card.reminded", picked: "card.picked" };

/**
 * @param {{rows: number, cols: number}} grid
 * @param {import("./decks.js").Faces} faces
 * @param {(card: number) => void} onTap
 * @param {AbortSignal} signal
 */
export function board({ rows, cols }, faces, onTap, signal) {
  let current = 0;
  let type = { size: 0, readable: true };
  const cards = Array.from({ length: rows * cols }, (_, card) => {
    const place = placeOf(cols, card);
    const [front, badges] = [h("span", { class: "front" }), h("span", { class: "badges" })];
    const sides = h(
      "span",
      { class: "sides", "aria-hidden": "true" },
      h("span", { class: "back", "data-place": place }),
      front,
    );
    const button = h(
      "button",
      {
        class: "card",
        "data-card": card,
        "--wave": Math.floor(card / cols) + (card % cols),
        tabindex: card ? -1 : 0,
        onclick: () => onTap(card),
        onfocus: () => rove(card),
        onpointerenter: () => link(card),
      },
      sides,
    );
    return { button, sides, front, badges, place, key: "", face: "", pair: 0, wipe: 0 };
  });
  const row = (/** @type {number} */ r) =>
    h(
      "div",
      { role: "row" },
      cards.slice(r * cols, (r + 1) * cols).map(({ button }) => h("div", { role: "gridcell" }, button)),
    );
  const grid = h(
    "div",
    { class: "grid", role: "grid", "aria-label": t("room.board"), onkeydown },
    Array.from({ length: rows }, (_, r) => row(r)),
  );
  const element = h("div", { class: "board", dir: "ltr" }, grid);

  /** One card at a time is in the tab order. @param {number} card */
  function rove(card) {
    cards[current].button.tabIndex = -1;
    current = card;
    cards[current].button.tabIndex = 0;
    link(card);
  }

  /** Picks out a matched card and its partner. @param {number} card */
  function link(card) {
    for (const { button, pair } of cards) button.classList.toggle("linked", pair > 0 && pair === cards[card].pair);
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
    const [wide, tall] = [grid.clientWidth / cols, grid.clientHeight / rows];
    const [flattest, tallest] = faces.images.size > 0 ? shapes.photos : shapes.others;
    grid.style.setProperty("--w", `${Math.floor(Math.min(wide, tall / flattest))}px`);
    grid.style.setProperty("--h", `${Math.floor(Math.min(tall, wide * tallest))}px`);
    grid.classList.remove("wordless");
    type = typeFor(cards[0].sides, faces);
    grid.classList.toggle("wordless", type.size === 0);
    for (const { front, face } of cards) if (face) fitFace(front, type.size);
  });
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());

  /** The two cards of a pair whose sides differ are given one number. @param {string} face */
  function numberOf(face) {
    const partners = faces.sides.get(face)?.partners;
    if (!partners) return 0;
    let free = 1;
    while (cards.some(({ pair }) => pair === free)) free++;
    return cards.find((card) => card.pair > 0 && (card.face === face || partners.includes(card.face)))?.pair || free;
  }

  /** @param {CardLook[]} looks @param {number} [resting] a card that takes no tap just now */
  function render(looks, resting) {
    for (const [i, { look, face, owner, ownerName = "", fresh = false }] of looks.entries()) {
      const card = cards[i];
      const { button, front, badges, place } = card;
      button.classList.toggle("settling", i === resting);
      button.classList.toggle("fresh", fresh);
      const key = `${look} ${owner} ${ownerName} ${face}`;
      if (card.key === key) continue;
      card.key = key;
      button.dataset.look = look;
      button.classList.remove("linked");
      const said = { place, face: faces.names.get(face ?? "") ?? face, name: ownerName };
      const label = labels[/** @type {keyof typeof labels} */ (look)] ?? "card.shown";
      button.setAttribute("aria-label", t(face === null ? "card.hidden" : label, said));
      clearTimeout(card.wipe);
      card.pair = face !== null && owner !== undefined ? card.pair || numberOf(face) : 0;
      if (face === null) {
        // The face leaves the page as soon as the card has turned, so there is nothing to peek at.
        card.face = "";
        card.wipe = setTimeout(() => clearFace(front), turnTime);
        continue;
      }
      if (card.face !== face) {
        card.face = face;
        fitFace(showFace(front, faces, face), type.size);
      }
      front.dataset.seat = String(owner ?? "");
      fill(badges, owner !== undefined && mark(owner), card.pair > 0 && h("b", { "data-pair": card.pair }));
      front.append(badges);
    }
  }

  return {
    element,
    render,
    focus: () => cards[current].button.focus({ preventScroll: true }),
    /** Whether every face can be read where it lies. */
    readable: () => type.readable,
  };
}
