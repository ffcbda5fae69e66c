// The controls for a room's options.
import { fill, h } from "./dom.js";
import { words } from "./words.js";

const grids = [
  [2, 2],
  [2, 3],
  [3, 4],
  [4, 4],
  [4, 5],
  [4, 6],
  [5, 6],
  [6, 6],
  [6, 8],
  [8, 8],
  [10, 10],
];

/** @param {[string | number, string][]} choices */
const choose = (choices) => choices.map(([value, label]) => h("option", { value }, label));

/** @param {string} name @param {string} label @param {[string | number, string][]} choices */
export function select(name, label, choices) {
  const input = h("select", { name }, choose(choices));
  return { input, field: h("label", { class: "field" }, h("span", {}, label), input) };
}

/** A deck, and a grid that fits it. @param {DeckSummary[]} decks @param {Options} [first] what is chosen to begin with */
export function cardsControl(decks, first) {
  const say = words.options;
  const deck = select(
    "deck",
    say.deck,
    decks.map(({ id, name, picture }) => [id, `${picture} ${name}`]),
  );
  const grid = select("grid", say.grid, []);

  /** @param {string} wanted */
  function offerGrids(wanted) {
    const pairs = decks.find(({ id }) => id === deck.input.value)?.pairs ?? 0;
    const fitting = grids.filter(([rows, cols]) => rows * cols <= 2 * pairs);
    fill(
      grid.input,
      pairs < 10 && choose([["", say.largest]]),
      choose(fitting.map(([r, c]) => [`${r}x${c}`, say.size(r, c)])),
    );
    grid.input.value = wanted || "none";
    if (!grid.input.value) grid.input.value = pairs < 10 ? "" : "4x5";
  }
  deck.input.addEventListener("change", () => offerGrids(grid.input.value));
  if (decks.some(({ id }) => id === first?.deck)) deck.input.value = first?.deck ?? "";
  offerGrids(`${first?.rows}x${first?.cols}`);

  return {
    fields: [decks.length > 1 && deck.field, grid.field],
    /** @returns {Options} */
    read() {
      const [rows, cols] = grid.input.value ? grid.input.value.split("x").map(Number) : [];
      return { deck: deck.input.value, rows, cols };
    },
  };
}

/** @param {DeckSummary[]} decks @param {boolean} mayBePublic */
export function optionsControl(decks, mayBePublic) {
  const say = words.options;
  const cards = cardsControl(decks);
  const seats = select(
    "seats",
    say.seats,
    [2, 3, 4, 5, 6].map((n) => [n, String(n)]),
  );
  const clock = select(
    "clock",
    say.clock,
    [0, 10, 30, 60, 120].map((n) => [n, say.seconds(n)]),
  );
  const listed = h("input", { type: "checkbox", name: "public" });

  const fields = [cards.fields, seats.field, clock.field];
  const open = mayBePublic && h("label", { class: "check" }, listed, say.listed);
  return {
    control: h("details", {}, h("summary", {}, say.title), h("div", { class: "fields" }, fields), open),
    /** @returns {Options} */
    read: () => ({
      ...cards.read(),
      seats: Number(seats.input.value),
      turnSeconds: Number(clock.input.value),
      public: listed.checked,
    }),
  };
}
