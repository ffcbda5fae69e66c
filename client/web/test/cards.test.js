import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { drawings } from "../src/cards/drawings.js";
import { byLetter, bySyllable } from "../src/cards/hyphens.js";

const folder = new URL("../../../game/deck/decks/", import.meta.url);
const picturesIn = (file) =>
  readFileSync(new URL(file, folder), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(" ")[0]);

test("every colour and shape has a drawing, and no two in a deck have the same", () => {
  for (const pictures of ["colours.txt", "shapes.txt"].map(picturesIn)) {
    const drawn = pictures.map((emoji) => JSON.stringify(drawings[emoji]));
    assert.equal(new Set(drawn.filter(Boolean)).size, pictures.length);
  }
});

test("no built-in deck relies on an emoji that came after Android 9", () => {
  const since12 =
    /[\u{1f6d5}-\u{1f6df}\u{1f6fa}-\u{1f6fc}\u{1f7e0}-\u{1f7f0}\u{1f90c}-\u{1f90f}\u{1f93f}\u{1f971}\u{1f972}\u{1f977}-\u{1f979}\u{1f97b}\u{1f9a3}-\u{1f9af}\u{1f9ba}-\u{1f9bf}\u{1f9c3}-\u{1f9cf}\u{1fa70}-\u{1faff}\u200d]/u;
  const recent = readdirSync(folder)
    .flatMap(picturesIn)
    .filter((emoji) => since12.test(emoji));
  assert.ok(recent.length > 14);
  assert.deepEqual(
    recent.filter((emoji) => !drawings[emoji]),
    [],
  );
});

test("a long word breaks between syllables, and a short one beside it stays whole", () => {
  for (const want of [
    "Wed-nes-day",
    "but-ter-fly",
    "der Schmet-ter-ling",
    "pho-to-graph",
    "биб-лио-тека",
    "1234567890",
    "every Wed-nes-day",
  ])
    assert.equal(bySyllable(want.replaceAll("-", "")).replaceAll("\u00ad", "-"), want);
});

test("the last resort parts no letter from its accent, and no emoji", () => {
  assert.equal(byLetter("e\u0301te 👩‍👩‍👧").replaceAll("\u00ad", "-"), "e\u0301-t-e 👩‍👩‍👧");
});
