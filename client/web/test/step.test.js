import assert from "node:assert/strict";
import { test } from "node:test";
import { banner, resultNews } from "../src/room/people.js";
import { ada, away, ben, cy, hear, opened, over, page, pass, person, serverNow, take, tap, tell } from "./room.js";

const bot = person("Bot", { bot: "easy", standIn: true });
const asks = (player) => ({ ...player, rematch: true });
const rematch = { type: "rematch", game: "g" };
const names = (effects) => effects.map(([name]) => name).join();

test("a flip that the server couldn't take is sent again, unless a state has settled it", () => {
  const state = page();
  tap(state, 0);
  tap(state, 1);
  assert.deepEqual(hear(state, { type: "error", code: "unavailable", step: 0 }), [["resendSoon"]]);
  tell(state, { step: 1, grid: ["owl", null, null, null, null, null] }, "flip", 0);
  assert.deepEqual(take(state, "resend"), [["flip", 0, { card: 1, step: 1 }]]);
  assert.deepEqual(tell(state, {}), take(state, "resend"));
  hear(state, { type: "error", code: "bad_card", step: 1 });
  assert.deepEqual(take(state, "resend"), []);
});

test("trouble lasts until every socket is back, and nothing waits for the server", () => {
  const state = page({}, [0, 1]);
  take(state, "dropped", 1);
  tell(state, {});
  pass(state, 1001);
  assert.match(banner(state), /Reconnecting/);
  tell(state, {}, "sync", null, [], 1);
  hear(state, { type: "error", code: "unavailable", command: "resign" });
  take(state, "heard", 0, { type: "pong" }, false);
  pass(state, 1001);
  assert.match(banner(state), /server is having trouble/);
  hear(state, { type: "pong" });
  assert.equal(banner(state), "");
});

test("a refused rematch says why, until it is asked for again", () => {
  const state = page(over);
  assert.equal(names(hear(state, { type: "error", code: "store_full", command: "rematch" })), "announce");
  assert.match(resultNews(state).at(-1), /server is full/);
  assert.deepEqual(take(state, "rematch"), [["postForEach", rematch]]);
  assert.equal(resultNews(state).length, 1);
});

test("a refusal for good leads to watching, another match, or a sentence", () => {
  const refused = (change, setting, code) => names(take(opened(change, ["ada"], setting), "refused", 0, code));
  assert.equal(refused({}, {}, "room_full"), "hangUp,watch");
  assert.equal(refused({ matched: true }, {}, "room_full"), "hangUp,watch");
  assert.equal(refused({ matched: true }, { sent: true }, "room_full"), "hangUp,findMatch");
  assert.equal(refused({ class: "c" }, {}, "room_full"), "hangUp,findMatch");
  assert.deepEqual([refused({}, {}, "bad_token"), refused({}, {}, "replaced")], ["tokenEnded", "fail"]);
});

test("a double tap adds one bot", () => {
  const state = page({ phase: "waiting", players: [ada, null, null] });
  assert.deepEqual(take(state, "addBot", "easy"), [["post", { type: "bot", level: "easy" }, 0]]);
  tell(state, { players: [ada, null, bot] });
  pass(state, 499);
  assert.deepEqual(take(state, "addBot", "easy"), []);
  pass(state, 1);
  assert.deepEqual(take(state, "addBot", "easy"), [["post", { type: "bot", level: "easy" }, 1]]);
});

test("the last ten seconds of one's own turn are announced once", () => {
  const state = page({ turnSeconds: 30, deadline: serverNow() + 30000 });
  assert.deepEqual([pass(state, 20000), pass(state, 1), pass(state, 1)], [[], [["announce", "10 seconds left."]], []]);
});

test("what decided a game is asked for once, and told only of that game", () => {
  const state = page();
  assert.deepEqual([tell(state, over, "match", 0), tell(state, {})], [[["judge", "g"]], []]);
  take(state, "judged", "earlier", () => "Wrong.");
  assert.equal(resultNews(state)[0], "Every pair was found.");
  assert.deepEqual(
    take(state, "judged", "g", (names) => `${names[1]} was lucky.`),
    [["announce", "Ben was lucky."]],
  );
  assert.equal(resultNews(state)[0], "Ben was lucky.");
  tell(state, { players: [ada, null], left: [{ ...ben, seat: 1, name: "" }] }, "leave", 1);
  assert.equal(resultNews(state)[0], "Somebody was lucky.");
});

test("a kept room is asked again, once, when the last who hadn't asked has gone", () => {
  for (const kept of [true, false]) {
    const state = page({ ...over, kept, players: [asks(ada), asks(ben), away("Cy", 0)] });
    assert.deepEqual([pass(state, 14999), pass(state, 1), pass(state, 1)], [[], kept ? [["post", rematch]] : [], []]);
  }
  const alone = page({ ...over, kept: true, players: [asks(ada), away("Ben", 0)] });
  assert.deepEqual(pass(alone, 15000), []);
});

/** Ben's page, as he waits for the bot's seat. */
function waiter(players) {
  const state = opened({ players, waiting: [ben] }, ["ben"]);
  hear(state, { type: "welcome", seat: null });
  assert.deepEqual(tell(state, {}), []);
  return state;
}

test("one who waits for the next game sits down when this one is over, and asks for it", () => {
  const state = waiter([ada, bot]);
  assert.match(banner(state), /You will play in the next one/);
  assert.equal(banner(page({ players: [ada, bot], waiting: [ben] })), "Ben is waiting for the next game.");
  assert.deepEqual([tell(state, { ...over, ending: "resign" }), pass(state, 100)], [[["rejoin"]], []]);
  hear(state, { type: "welcome", seat: 1 });
  assert.deepEqual(tell(state, { players: [ada, { ...ben, late: true }], waiting: undefined }), [
    ["postForEach", rematch],
  ]);
  assert.deepEqual([state.seats, state.watching], [[1], undefined]);
});

test("they ask for the seat once when everybody in the game has gone, and whenever the room has forgotten them", () => {
  const state = waiter([away("Ada", 0), bot]);
  assert.deepEqual([pass(state, 29999), pass(state, 1)], [[], [["rejoin"]]]);
  hear(state, { type: "welcome", seat: null });
  assert.deepEqual([tell(state, {}), tell(state, { waiting: undefined }, "wait")], [[], [["rejoin"]]]);
});

test("one whom the others have gone on without is shown the door, and not seated again unasked", () => {
  const state = page({ ...over, players: [ada, ben, cy] }, [2]);
  assert.deepEqual(tell(state, { game: "next", phase: "playing", players: [ada, ben, null] }, "start", 0), [["knock"]]);
});

test("one who waits for a stranger asks again, one search at a time, and goes where the answer says", () => {
  const state = page({ phase: "waiting", matched: true, deck: "food", players: [ada, null] });
  assert.deepEqual([take(state, "searchAgain"), take(state, "searchAgain")], [[["search", { deck: "food" }]], []]);
  assert.deepEqual(take(state, "found", { code: "ROOM" }, null), []);
  tell(state, { players: [null, null] }, "leave", 0);
  assert.deepEqual(take(state, "found", { code: "ROOM" }, null), [["rejoin"]]);
  assert.deepEqual(take(state, "found", { code: "OTHER" }, null), [["enter", "OTHER"]]);
});

test("a pupil who moves on has a new partner as soon as the game is over", () => {
  const state = page({ class: "c", matched: true, players: [ada, away("Ben", 30000)] });
  assert.deepEqual(take(state, "moveOn"), [["post", { type: "claim", game: "g" }]]);
  assert.deepEqual(tell(state, { ...over, ending: "claim" }, "claim", 0), [
    ["judge", "g"],
    ["leave"],
    ["findMatch", { class: "c", opponent: "new" }],
  ]);
});

test("the TV doesn't follow a room into its next game", () => {
  const state = page({}, [], { tv: true });
  assert.deepEqual([tell(state, { game: "next" }), state.room.game], [[["hangUp"]], "g"]);
});
