import assert from "node:assert/strict";
import { test } from "node:test";
import { Programme } from "../src/watch/programme.js";

const room = (code, step, players = [{}, {}], watchers = 0) => ({ code, step, players, watchers });

test("the TV takes a match between people first, and then the one with most watching", () => {
  const rooms = [
    room("alone", 0, [{}], 9),
    room("bot", 0, [{}, { bot: "easy" }], 9),
    room("few", 0),
    room("many", 0, [{}, {}], 2),
  ];
  assert.equal(new Programme().choose(rooms, 0), "many");
});

test("it stays with a game to its end, shows the result, and then moves on", () => {
  const tv = new Programme();
  const better = room("B", 0, [{}, {}], 5);
  const on = [
    tv.choose([], 0),
    tv.choose([room("A", 0)], 2000),
    tv.choose([room("A", 1), better], 4000),
    tv.choose([better], 10000),
    tv.choose([better], 11000),
    tv.choose([], 18000),
  ];
  assert.deepEqual(on, ["", "A", "A", "A", "B", ""]);
});

test("a game in which nobody flips gives way, until somebody does", () => {
  const tv = new Programme();
  const on = [0, 44000, 45000, 90000].map((now) => tv.choose([room("A", 3)], now));
  assert.deepEqual([...on, tv.choose([room("A", 4)], 92000)], ["A", "A", "", "", "A"]);
});

test("a game alone gives way to a match at once", () => {
  const tv = new Programme();
  const alone = room("alone", 0, [{}]);
  assert.deepEqual([tv.choose([alone], 0), tv.choose([alone, room("match", 0)], 2000)], ["alone", "match"]);
});
