// The controls for a room's options.

import { fan } from "../cards/miniature.js";
import { checkbox, options, select } from "../design/fields.js";
import { radios } from "../design/radios.js";
import { fill, h, setText } from "../dom.js";
import { paceField } from "../preferences.js";
import { t } from "../words.js";

const grids = "2x2 2x3 3x4 4x4 4x5 4x6 5x6 6x6 6x8 8x8 10x10".split(" ");
/** A small deck is also offered the grid that takes all its pairs. @type {Record<number, string>} */
const wholeDecks = { 4: "2x4", 5: "2x5", 7: "2x7", 9: "3x6", 14: "4x7" };

/** @param {string} grid */
const sidesOf = (grid) => grid.split("x").map(Number);

/** What each control was last set to, by its name. @typedef {Record<string, string | boolean | undefined>} Chosen */

/** @param {number} rows @param {number} cols */
export const gridName = (rows, cols) => t("options.cards", { count: rows * cols });

/** @param {number} count of seconds for a turn, or 0 */
export const clockName = (count) => (count ? t("options.seconds", { count }) : t("options.noClock"));

/** Whether a grid made here should have more rows than columns. */
export const upright = () => innerHeight > innerWidth;

/** A deck, and a grid that fits it. @param {DeckSummary[]} decks @param {Chosen} chosen @param {() => boolean} [tall] whether that stands on end */
export function cardsControl(decks, chosen, tall) {
  const deck = radios(
    "deck",
    t("options.deck"),
    decks.map(({ id, name, sample }) => [id, [fan(sample), h("bdi", {}, name)]]),
    chosen.deck,
  );
  for (const [i, tile] of [...deck.list.children].entries()) {
    tile.classList.toggle("long", !decks[i].sample);
    tile.setAttribute("data-seat", String((i + 1) % 6)); // for its colour
  }
  const grid = select("grid", t("options.grid"), []);
  let wanted = chosen.grid;
  const summary = () => decks.find(({ id }) => id === deck.value()) ?? decks[0];

  /** A deck that is too small for the grid that was wanted gets its largest, as does one of up to 15 pairs if none was. */
  function offerGrids() {
    const pairs = summary().playable ?? summary().pairs;
    /** @type {[string, string][]} */
    const choices = grids.concat(wholeDecks[pairs] ?? []).flatMap((value) => {
      const [rows, cols] = sidesOf(value);
      return rows * cols <= 2 * pairs ? [[value, gridName(rows, cols)]] : [];
    });
    fill(grid.input, options(choices));
    grid.input.value = String(wanted || (pairs > 15 && "4x5"));
    if (grid.input.selectedIndex >= 0) return;
    grid.input.selectedIndex = choices.length - (pairs === 7 ? 2 : 1); // 14 cards lie only as 2×7, tiny on a phone
  }
  deck.field.addEventListener("change", offerGrids);
  grid.input.addEventListener("change", () => {
    wanted = grid.input.value;
  });
  offerGrids();

  return {
    deck,
    grid,
    summary,
    /** @returns {Options} */
    read() {
      const sides = sidesOf(grid.input.value);
      const [rows, cols] = tall?.() ? sides.reverse() : sides;
      return { deck: deck.value(), rows, cols };
    },
  };
}

/**
 * Puts a few of a list's choices in sight, and leaves the list itself to be folded away.
 * @param {ReturnType<typeof select>} all @param {string} name @param {string} legend @param {import("../design/fields.js").Choices} few
 */
export function shortcuts(all, name, legend, few) {
  const { field } = radios(name, legend, few);
  const inputs = [...field.querySelectorAll("input")];
  field.addEventListener("change", (event) => {
    event.stopPropagation();
    all.input.value = /** @type {HTMLInputElement} */ (event.target).value;
    all.input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  return {
    field,
    /** Follows the list. @param {boolean} counts @returns {string} its choice, if that counts and is none of the few */
    suit(counts) {
      field.hidden = all.field.hidden = !counts;
      for (const input of inputs) {
        input.checked = input.value === all.input.value;
        input.disabled = ![...all.input.options].some(({ value }) => value === input.value);
      }
      return counts && !inputs.some(({ checked }) => checked) ? all.input.selectedOptions[0].text : "";
    },
  };
}

/**
 * The options that are folded away. Their line says how they stand, as they may be from another day.
 * @param {Chosen} chosen @param {boolean} mayBePublic @param {Element[]} others fields that are folded with them
 */
export function moreControl(chosen, mayBePublic, others) {
  const seats = select(
    "seats",
    t("options.seats"),
    [2, 3, 4, 5, 6].map((n) => [n, t("options.players", { count: n })]),
    chosen.seats,
  );
  const clock = select(
    "clock",
    t("options.clock"),
    [0, 10, 30, 60, 120].map((n) => [n, clockName(n)]),
    chosen.clock,
  );
  const listed = checkbox("public", t("options.listed"), mayBePublic && chosen.public === true);
  const line = h("small");
  const read = () => ({
    seats: Number(seats.input.value),
    turnSeconds: Number(clock.input.value),
    public: listed.input.checked,
  });
  return {
    read,
    element: h(
      "details",
      {},
      h("summary", {}, h("b", {}, t("options.title")), " ", line),
      h("div", { class: "fields" }, others, seats.field, clock.field, paceField()),
      listed.field,
    ),
    /** Leaves only those that count for a way of playing. @param {import("./start.js").Way} way @param {string[]} rare what the others are set to */
    suit(way, rare) {
      seats.field.hidden = way !== "friend" && way !== "device";
      clock.field.hidden = way === "anyone";
      listed.field.hidden = way === "anyone" || !mayBePublic;
      const now = read();
      const unusual = [
        ...rare,
        !seats.field.hidden && now.seats > 2 && t("options.players", { count: now.seats }),
        !clock.field.hidden && now.turnSeconds > 0 && clockName(now.turnSeconds),
        !listed.field.hidden && now.public && t("options.open"),
      ];
      setText(line, unusual.filter(Boolean).join(" · "));
    },
  };
}
