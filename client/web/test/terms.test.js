import "./messages.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../src/terms.js";

test("two of one name are told apart, wherever a room names them", () => {
  const sam = (id, name = "Sam") => ({ id, name });
  const room = {
    players: [sam("a"), sam("b", "sam"), null, sam("c", "Sam 2")],
    left: [{ ...sam("b"), seat: 2 }],
    waiting: [sam("d")],
  };
  const { players, left, waiting } = parse(JSON.stringify({ room })).room;
  assert.deepEqual(
    [...players, ...left, ...waiting].map((person) => person?.name),
    ["Sam", "sam 2", undefined, "Sam 2 2", "Sam 2", "Sam 3"],
  );
});
