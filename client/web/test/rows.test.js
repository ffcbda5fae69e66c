import "./messages.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { wordsOfFile } from "../src/deck/file-names.js";
import { compose, rowsOf } from "../src/deck/rows.js";

/** A side is its text, or its text and a picture. */
const row = (...sides) => ({
  sides: [sides[0], sides[1] ?? ""].map((side) =>
    side.at && !side.join ? { text: side } : { text: side[0], picture: side[1] },
  ),
});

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

test("cards that show one picture alone are one face", () => {
  const rows = [row(["", "a"], "Oma"), row(["granny", "a"], "Nana"), row(["Gran", "a"], "Nonna")];
  rows[1].sides[0].wordless = true;
  assert.deepEqual(
    compose(rows).deck.pairs.map(([face]) => face),
    ["Picture 1", "Picture 1", "Gran"],
  );
});

test("a file's name is a card's words only if a person chose it", () => {
  const stock =
    "Screenshot, Screen Shot, IMG, IMG_0042, unnamed, Untitled design, Bildschirmfoto, Capture d’écran, Знімок екрана";
  const more = ["Sin ti\u0301tulo", "スクリーンショット", "Pasted Graphic", "FullSizeRender"];
  assert.deepEqual(
    [...stock.split(", "), ...more].filter((name) => wordsOfFile(`${name}.png`)),
    [],
  );
  assert.deepEqual(["Oma.jpg", "Uncle_Tom.JPG", "Piglet.png"].map(wordsOfFile), ["Oma", "Uncle Tom", "Piglet"]);
});
