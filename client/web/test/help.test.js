import assert from "node:assert/strict";
import { test } from "node:test";
import { headline, mood } from "../src/room/headline.js";
import { outplayed } from "../src/room/help.js";
import { banner, claimOffer, costOfResigning } from "../src/room/people.js";
import { inTheSpotlight } from "../src/room/state.js";
import { ada, away, ben, cy, looks, over, page, pass, take, tap, tell } from "./room.js";

const helped = { players: [{ ...ada, help: 3 }, ben], reminders: { cards: [1, 4], faces: ["dog", "cat"] } };

test("reminders are shown to the helped player, to spectators and to a team, and not to a rival", () => {
  for (const [want, seats, team] of [
    ["drddrd", [0]],
    ["drddrd", [0, 1]],
    ["drddrd", []],
    ["drddrd", [1], true],
    ["dddddd", [1]],
  ])
    assert.equal(looks(page({ ...helped, team }, seats)), want, JSON.stringify([seats, team]));
});

test("a card that shows through or lies face up is played by one tap, though a miss waits for one", () => {
  const miss = { step: 2, miss: { cards: [0, 2], faces: ["a", "c"] } };
  for (const [change, want] of [
    [helped, "dlddrd"],
    [{ open: true, faces: [..."abcabc"] }, "opoooo"],
  ]) {
    const state = page(change);
    take(state, "tick", "tap");
    tell(state, miss, "miss", 1, [0, 2]);
    assert.deepEqual(tap(state, 1), { card: 1, step: 2 });
    assert.deepEqual([looks(state), inTheSpotlight(state)], [want, []]);
  }
});

test("a bulb turns help on, ignores a double tap, and turning the last one off ends all help", () => {
  const state = page();
  const press = (seat) => take(state, "help", seat)[0]?.[1];
  assert.deepEqual(press(1), { type: "help", seat: 1, level: 3 });
  tell(state, { players: [ada, { ...ben, help: 3 }] }, "help", 0);
  assert.deepEqual([press(1), banner(state)], [undefined, "Missed cards show through for Ben."]);
  pass(state, 500);
  assert.deepEqual(press(1), { type: "help", off: true });
  tell(state, { players: [ada, ben].map((player) => ({ ...player, help: 1 })) });
  pass(state, 500);
  assert.deepEqual(press(1), { type: "help", seat: 1, level: 0 });
});

test("help is offered to a person who lost by half the pairs, where it can be given and isn't on", () => {
  const result = (won, lost, more, loser = ben) => ({
    ...over,
    grid: Array(2 * (won + lost)).fill("x"),
    owners: [...Array(2 * won).fill(0), ...Array(2 * lost).fill(1)],
    players: [
      { ...ada, pairs: won },
      { ...loser, pairs: lost },
    ],
    ...more,
  });
  assert.deepEqual([outplayed(result(6, 2)), outplayed(result(8, 2)), outplayed(result(7, 3))], [1, 1, -1]);
  for (const more of [{ helping: true }, { matched: true }, { open: true }, { team: true }, { ending: "resign" }])
    assert.equal(outplayed(result(9, 1, more)), -1, JSON.stringify(more));
  for (const loser of [{ bot: "easy" }, { late: true }]) assert.equal(outplayed(result(9, 1, {}, loser)), -1);
});

test("in a team nobody is told that they would win or lose by another's going, and the end is everybody's win", () => {
  const state = page({ team: true, players: [ada, away("Ben", 31000)] });
  assert.equal(claimOffer(state).wins, false);
  tell(state, { players: [ada, ben] });
  assert.equal(costOfResigning(state), "The others play on without you.");
  tell(state, { ...over, winners: [0, 1] });
  assert.deepEqual([headline(state), mood(state)], ["Everybody wins!", "win"]);
});

test("on one screen the cards rest after a pair too, where that passes the turn", () => {
  const state = page({ team: true }, [0, 1]);
  tell(state, { step: 2, turn: 1, grid: [..."aa", ...Array(4).fill(null)] }, "match", 0, [0, 1]);
  assert.equal(tap(state, 2), null);
});

test("news of a seat follows a change of its name", () => {
  const state = page({ players: [ada, ben, cy] });
  tell(state, { players: [ada, { ...ben, out: true }, cy] }, "resign", 1);
  tell(state, { players: [ada, null, cy], left: [{ ...ben, name: "", seat: 1 }] }, "forget");
  assert.equal(banner(state), "Somebody gave up.");
});
