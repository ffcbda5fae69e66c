import assert from "node:assert/strict";
import { test } from "node:test";
import { celebrating, headline, mood, prompt } from "../src/room/headline.js";
import * as people from "../src/room/people.js";
import { inTheSpotlight, secondsLeft, settling, urgent } from "../src/room/state.js";
import {
  ada,
  away,
  ben,
  cy,
  hidden,
  looks,
  over,
  page,
  pass,
  person,
  playing,
  serverNow,
  take,
  tap,
  tell,
} from "./room.js";

const miss = { step: 2, turn: 1, miss: { cards: [0, 1], faces: ["owl", "fox"] } };

test("a turn's second card needn't wait for its first, and a third isn't taken", () => {
  const state = page();
  assert.deepEqual(
    [tap(state, 0), tap(state, 0), tap(state, 1), tap(state, 2)],
    [{ card: 0, step: 0 }, null, { card: 1, step: 1 }, null],
  );
  assert.equal(looks(state), "lldddd");
  tell(state, { step: 1, grid: ["owl", ...hidden.slice(1)] });
  assert.equal(looks(state), "uldddd");
});

test("no tap is taken on another's turn, and those that a timeout overtook are dropped", () => {
  assert.equal(tap(page({ turn: 1 }), 0), null);
  const state = page();
  tap(state, 0);
  tap(state, 1);
  tell(state, { step: 1, turn: 1 }, "timeout", 0);
  assert.deepEqual(state.flips, []);
});

test("a card that was just missed can be played again at once, if another has had a turn since", () => {
  const state = page();
  tap(state, 0);
  tap(state, 1);
  tell(state, miss, "miss", 0);
  tell(state, { step: 3, miss: null }, "flip", 1);
  tell(state, { step: 4, turn: 0 }, "miss", 1);
  assert.deepEqual(tap(state, 1), { card: 1, step: 4 });
});

test("a miss is shown once, for 1.5 s from when it is drawn", () => {
  const state = page();
  assert.deepEqual([tell(state, miss), tell(state, miss), looks(state)], [[["rememberMiss", "g 2 0,1"]], [], "mmdddd"]);
  pass(state, 900);
  take(state, "drawn");
  pass(state, 1499);
  assert.equal(looks(state), "mmdddd");
  pass(state, 1);
  assert.equal(looks(state), "dddddd");
});

test("alone, a double tap on a missed card isn't the next move, but another card or a later tap is", () => {
  for (const [after, card, taken] of [
    [499, 1, false],
    [500, 1, true],
    [1, 2, true],
  ]) {
    const state = page({ players: [ada] });
    tap(state, 0);
    tap(state, 1);
    tell(state, { ...miss, turn: 0 }, "miss", 0);
    pass(state, after);
    assert.equal(tap(state, card) !== null, taken);
  }
});

test("on one screen, no run of quick taps reaches the next player's turn", () => {
  const state = page({}, [0, 1]);
  tap(state, 0);
  tap(state, 1);
  tell(state, miss, "miss", 0);
  for (let n = 0; n < 20; n++) {
    pass(state, 400);
    assert.deepEqual([settling(state), n % 2 ? take(state, "stray") : take(state, "flip", 2)], [true, []]);
  }
  pass(state, 500);
  assert.deepEqual(take(state, "flip", 2), [["flip", 1, { card: 2, step: 2 }]]);
});

test("a miss is shown although a crash has undone another at its step", () => {
  for (const between of [[{ step: 1, turn: 0, miss: null }], []]) {
    const state = page();
    tell(state, miss);
    take(state, "drawn");
    pass(state, 1500);
    for (const change of between) tell(state, change);
    tell(state, between.length > 0 ? miss : { ...miss, miss: { cards: [0, 2], faces: ["owl", "bee"] } });
    assert.equal(looks(state), between.length > 0 ? "mmdddd" : "mdmddd");
  }
});

test("what appears as a game ends or begins settles first, but not on opening the page", () => {
  assert.equal(settling(page(over)), false);
  const state = page();
  for (const change of [over, { ...playing, game: "next" }]) {
    tell(state, change);
    assert.equal(settling(state), true);
    pass(state, 500);
    assert.equal(settling(state), false);
  }
});

test("the clock counts from the server's time, and its last third is urgent", () => {
  const state = page({ turnSeconds: 30, deadline: serverNow() + 30000 });
  pass(state, 19000);
  assert.deepEqual([secondsLeft(state), urgent(state)], [11, false]);
  pass(state, 1000);
  assert.equal(urgent(state), true);
});

test("a timeout is told with its count, and then let go", () => {
  const state = page();
  tell(state, { players: [ada, person("Ben", { timeouts: 2 })] }, "timeout", 1);
  assert.equal(people.banner(state), "Ben ran out of time (2 of 3 in a row).");
  pass(state, 4000);
  assert.equal(people.banner(state), "");
});

test("a game is called safe only if nothing can happen to it meanwhile", () => {
  const banner = (change) => people.banner(Object.assign(page(change), { troubled: -1 }));
  assert.match(banner({ players: [ada, person("Bot", { bot: "easy" })] }), /safe/);
  assert.match(banner({ players: [ada], turnSeconds: 30 }), /clock/);
  assert.equal(banner({}), "Reconnecting…");
});

test("a claim is offered after 30 s, to those who are still in the game", () => {
  const state = page({ players: [ada, away("Ben", 29000)] });
  assert.deepEqual([people.claimOffer(state), people.secondsToClaim(state, 1)], [null, 1]);
  pass(state, 1000);
  assert.deepEqual(people.claimOffer(state), { names: ["Ben"], wins: true, out: false });
  assert.deepEqual(people.claimOffer(page({ players: [ada, away("Ben", 30000), cy] })), {
    names: ["Ben"],
    wins: false,
    out: false,
  });
  assert.equal(people.claimOffer(page({ players: [{ ...ada, out: true }, away("Ben", 30000), cy] })), null);
  assert.equal(people.claimOffer(page({ players: [ada, away("Ben", 30000)] }, [])), null);
  assert.ok(people.claimOffer(page({ players: [{ ...ada, out: true }, away("Ben", 30000), away("Cy", 30000)] })).out);
});

const asks = (player) => ({ ...player, rematch: true });
const silent = (ms) => ({ ...cy, askedSince: serverNow() - ms });

test("those who have asked for a rematch are told whom they wait for", () => {
  const news = (players) => people.resultNews(page({ ...over, players })).at(-1);
  assert.equal(news([asks(ada), asks(ben), cy]), "Waiting for Cy.");
  assert.equal(news([ada, asks(ben), cy]), "Ben would like to play again.");
});

test("a result doesn't guess why somebody is away, and tells a newcomer their own name", () => {
  assert.equal(people.resultNews(page({ ...over, players: [ada, away("Ben", 1500)] }))[1], "Ben isn't here just now.");
  const taken = { ...over, players: [{ ...cy, late: true }, ben], left: [{ ...ada, seat: 0 }] };
  assert.equal(people.resultNews(page(taken)).at(-1), "Playing as Cy.");
});

test("a room is not called full beside a free seat", () => {
  const banner = (players) => people.banner({ ...page({ players }, []), watching: "full" });
  assert.deepEqual([banner([ada, ben]), banner([ada, ben, null])], ["This room is full, so you are watching.", ""]);
});

test("only what can work is offered in the place of somebody who has gone", () => {
  for (const [change, want] of [
    [over, ""],
    [{ ...over, players: [ada, null] }, "guest,bot"],
    [{ ...over, players: [ada, null], matched: true }, "bot"],
    [{ ...over, players: [ada, null, cy] }, "nobody,guest,bot"],
    [{ ...over, players: [ada, null, cy], fewer: true }, ""],
    [{ ...over, players: [ada, away("Ben", 14999)] }, ""],
    [{ ...over, players: [ada, away("Ben", 15000)] }, "guest,bot"],
    [{ phase: "waiting", players: [ada, away("Ben", 15000)] }, "guest,bot"],
    [{ phase: "waiting", players: [ada, away("Ben", 99000, { host: true }), null] }, ""],
    [{ phase: "waiting", players: [ada, ben, null] }, "nobody"],
    [{ phase: "waiting", players: [ada, away("Ben", 300000, { host: true })] }, "guest,bot"],
    [{ ...over, players: [ada, person("Bot", { bot: "easy" })] }, ""],
    [{ ...over, players: [ada, person("Bot", { bot: "easy", standIn: true })] }, "guest"],
    [{ ...over, players: [asks(ada), asks(ben), silent(29999)] }, ""],
    [{ ...over, players: [asks(ada), asks(ben), silent(30000)] }, "nobody,bot"],
    [{ ...over, players: [asks(ada), silent(30000)] }, "bot"],
    [{ ...over, players: [ada, asks(ben), silent(30000)] }, ""],
  ]) {
    assert.equal(people.substitutes(page(change)).join(), want, JSON.stringify(change));
  }
});

test("a guest is told whom the game waits for", () => {
  const waiting = { phase: "waiting", turn: null };
  assert.equal(
    headline(page({ ...waiting, players: [away("Ada", 0, { host: true }), ben, null] }, [1])),
    "Waiting for Ada",
  );
  assert.equal(headline(page({ ...waiting, players: [ada, null] })), "Waiting for players");
});

test("a result names who played, whoever has their seat now", () => {
  const change = {
    ...over,
    players: [person("Cy", { late: true }), ben],
    left: [{ ...ada, seat: 0, pairs: 2, wins: 1 }],
  };
  assert.equal(headline(page(change)), "Ada wins!");
  assert.deepEqual(
    people.finishers(page(change).room).map(({ name, pairs }) => name + pairs),
    ["Ada2", "Ben0"],
  );
  assert.equal(headline(page({ ...change, players: [change.players[0], { ...ada, late: true }] }, [1])), "You win!");
});

test("a result says why the game ended", () => {
  const why = (change, seats) => people.resultNews(page({ ...over, ...change }, seats))[0];
  assert.equal(why({ ending: "resign" }), "Ben gave up.");
  assert.equal(why({ ending: "claim" }, [1]), "You were away for too long.");
  assert.match(why({ ending: "timeout", players: [ada, ben, cy] }), /^The last of the others ran out of time/);
  assert.match(why({ ending: "claim", winners: [] }), /counts for nobody/);
});

test("leaving says what it costs", () => {
  const begun = { grid: ["owl", ...hidden.slice(1)] };
  assert.match(people.costOfLeaving(page()), /nobody wins/);
  assert.match(people.costOfLeaving(page(begun)), /Ben wins/);
  assert.match(people.costOfLeaving(page(begun, [0, 1])), /nobody wins/);
  assert.match(people.costOfLeaving(page({ ...begun, players: [ada, ben, cy] })), /others play on/);
  assert.match(people.costOfLeaving(page({ ...begun, players: [ada, away("Ben", 30000)] })), /won't lose/);
  assert.match(people.costOfStepping(page({ turnSeconds: 30 })), /Ben can end the game and win. The clock/);
  assert.equal(people.costOfStepping(page(over)), "");
});

const found = { step: 2, grid: ["dog", "perro", ...hidden.slice(2)], owners: [0, 0, ...hidden.slice(2)] };

test("in gentle play a miss stays three times as long, or until a tap", () => {
  const state = Object.assign(page(), { pace: "longer" });
  tell(state, miss);
  take(state, "drawn");
  pass(state, 4499);
  assert.equal(looks(state), "mmdddd");
  pass(state, 1);
  assert.equal(looks(state), "dddddd");

  state.pace = "tap";
  tell(state, { ...miss, step: 4 });
  take(state, "drawn");
  pass(state, 1e9);
  assert.deepEqual([looks(state), prompt(state)], ["mmdddd", "Tap a card to turn them back"]);
  assert.deepEqual([tap(state, 5), looks(state)], [null, "dddddd"]);
});

test("a tap on a miss that waits for one only turns it back, even twice, and one on another card plays on", () => {
  const state = Object.assign(page(), { pace: "tap" });
  tell(state, { ...miss, turn: 0 });
  assert.deepEqual([tap(state, 0), tap(state, 0), looks(state)], [null, null, "dddddd"]);
  tell(state, { ...miss, turn: 0, step: 4 });
  assert.deepEqual([tap(state, 3), looks(state)], [{ card: 3, step: 4 }, "dddldd"]);
});

test("a pair is cheered and shown large for a moment, and holds up no flip", () => {
  const state = page();
  tell(state, found, "match", 0, [0, 1]);
  const large = () => inTheSpotlight(state).map(({ face, fresh }) => `${face}${fresh ? "!" : ""}`);
  assert.deepEqual([prompt(state), large()], ["A pair! Go again", ["dog!", "perro!"]]);
  assert.deepEqual(tap(state, 2), { card: 2, step: 2 });
  tell(state, { step: 3, grid: ["dog", "perro", "cat", null, null, null] }, "flip", 0, [2]);
  assert.deepEqual([prompt(state), large()], ["Now find its partner", ["dog!", "perro!", "cat"]]);
  pass(state, 1500);
  assert.deepEqual(large(), ["cat"]);
});

test("the last five turns are told, and never a missed card's face", () => {
  const state = page();
  tell(state, found, "match", 0, [0, 1]);
  assert.deepEqual(state.told[0].faces, ["dog", "perro"]);
  for (let step = 4; step < 14; step += 2) tell(state, { ...miss, step }, "miss", 1, [0, 1]);
  assert.deepEqual(
    state.told.map(({ seat, faces }) => [seat, faces]),
    Array(5).fill([1, []]),
  );
});

test("a win, a loss and a draw each have their mood, and only a win seen to happen is celebrated", () => {
  const three = { players: [ada, ben, cy], winners: [0, 1] };
  for (const [want, change, seats] of [
    ["win", {}, [0]],
    ["loss", {}, [1]],
    ["win", {}, []],
    ["win", {}, [0, 1]],
    ["draw", three, [1]],
    ["loss", three, [2]],
    ["puzzled", { winners: [] }, [0]],
    ["win", { players: [ada, { ...cy, late: true }], left: [{ ...ben, seat: 1 }] }, [1]],
  ]) {
    const state = page({ players: change.players ?? [ada, ben] }, seats);
    tell(state, { ...over, ...change });
    assert.deepEqual([mood(state), celebrating(state)], [want, want === "win"], JSON.stringify([change, seats]));
  }
  assert.equal(celebrating(page(over)), false);
});
