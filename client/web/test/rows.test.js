import "./messages.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { compose, merge, rowsOf } from "../src/deck/rows.js";

/** A side is its text, or its text and a picture. */
const row = (...sides) => ({
  sides: [sides[0], sides[1] ?? ""].map((side) =>
    side.at && !side.join ? { text: side } : { text: side[0], picture: side[1] },
  ),
});
const texts = (rows) => rows.map(({ sides }) => sides.map(({ text }) => text).join("|"));

test("a card alone gets a twin, and a repeat is left out with a note", () => {
  const rows = [row(" dog ", "perro"), row("", "cat"), row("perro", "dog"), row("")];
  const { deck, outcomes } = compose(rows);
  assert.deepEqual(deck.pairs, [
    ["dog", "perro"],
    ["cat", "cat"],
  ]);
  assert.match(outcomes.get(rows[2]).note, /repeat/);
});

test("no two pictures, and no picture and plain card, are known by one text", () => {
  const { deck } = compose([
    row(["", "a"]),
    row(["Oma", "b"]),
    row(["Oma", "c"]),
    row(["dog", "d"], "dog"),
    row("Picture 2"),
    row(["", "e"]),
  ]);
  assert.deepEqual(deck.images, { "Picture 1": "a", Oma: "b", "Oma 2": "c", "dog (picture)": "d", "Picture 3": "e" });
  assert.deepEqual(deck.wordless, ["Picture 1", "dog (picture)", "Picture 3"]);
});

test("a deck that is opened and saved is the same deck", () => {
  const { deck } = compose([row(["", "a"], "constructor"), row(["__proto__", "b"]), row(["dog", "d"], "dog")]);
  assert.deepEqual(compose(rowsOf(deck)).deck, deck);
  assert.equal(Object.keys(deck.images).length, 3);
});

test("a face that is too long, or a picture that is gone, must be mended first", () => {
  const rows = [row("x".repeat(121)), row("👨‍👩‍👧".repeat(120)), row(["Oma", "gone"])];
  const { outcomes } = compose(rows, new Set(["gone"]));
  assert.deepEqual(
    rows.map((one) => Boolean(outcomes.get(one).blocks)),
    [true, false, true],
  );
});

test("a list that is read again keeps what was typed, changed and removed", () => {
  const list = {
    pairs: [
      ["a", "1"],
      ["b", "2"],
      ["c", "3"],
    ],
    leftOut: [{ before: 1, faces: ["x", ""], why: "it is odd" }],
  };
  const rows = merge([row("mine"), row("")], [], list);
  assert.deepEqual(texts(rows), ["mine|", "a|1", "x|", "b|2", "c|3"]);
  Object.assign(rows[3], row("B", "2"), { touched: true });
  const [gone] = rows.splice(4, 1);
  assert.deepEqual(texts(merge(rows, [gone.from], list)), ["mine|", "a|1", "x|", "B|2"]);
  assert.deepEqual(texts(merge(rows, [], { pairs: [["a 1", "a 1"]] })), ["mine|", "a 1|", "B|2"]);
});
