import "./messages.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { analyse, crowdExplanation, explanation, forced } from "../src/review/analysis.js";

/** Each turn is a seat, a verdict, and seat 0's odds after it. */
function game(...turns) {
  const odds = [0.5, ...turns.map((turn) => turn[2])];
  const history = turns.map(([seat, verdict]) => ({ seat, verdict }));
  const players = [0, 1].map((seat) => ({
    slips: turns.filter((turn) => turn[0] === seat && turn[1] === "slip").length,
  }));
  return [{ history, players, winners: { 1: [0], 0: [1], 0.5: [0, 1] }[odds.at(-1)] }, odds, ["Ada", "Bo"]];
}

test("the sentence shares the result between luck and memory", () => {
  for (const [want, ...turns] of [
    [/^It was all luck: nobody forgot a card, and the cards fell Bo's way/, [0, "explored", 0.3], [1, "lucky", 0]],
    [/^It was all luck: .* didn't decide it/, [0, "lucky", 1], [1, "slip", 1]],
    [
      /^It was about 60% luck and 40% memory: the cards fell Ada's way, and Bo missed 1 pair /,
      [1, "slip", 0.7],
      [0, "lucky", 1],
    ],
    [
      /^It was all memory: Bo had no more luck, but Ada missed 2 pairs /,
      [0, "lucky", 0.8],
      [0, "slip", 0.4],
      [0, "slip", 0],
    ],
    [/^It was luck: forgetting cost Ada more than Bo/, [0, "slip", 0.2], [0, "lucky", 1]],
    [/a turn that was never played/, [0, "lucky", 0.6], [0, "resigned", 0]],
    [/^It was luck: Ada forgot no fewer pairs than Bo/, [0, "slip", 0.6], [0, "lucky", 1]],
    [/^Ada had the luck and Bo the memory/, [0, "lucky", 0.9], [0, "slip", 0.5]],
    [/^Neither luck nor memory/, [0, "lucky", 0.9], [0, "explored", 0.5]],
  ])
    assert.match(explanation(...game(...turns)), want);
});

test("the sentence squares with the table: memory decides only for whoever forgot less", () => {
  const levels = [0.1, 0.4, 0.6, 0.9];
  const turns = [0, 1].flatMap((seat) =>
    ["slip", "lucky"].flatMap((verdict) => levels.map((odds) => [seat, verdict, odds])),
  );
  const said = new Set();
  for (const played of turns.flatMap((a) => turns.flatMap((b) => turns.map((c) => [a, b, c])))) {
    for (const end of [1, 0.5]) {
      const [review, ...rest] = game(...played, [0, "lucky", end]);
      const [sentence, [adas, bos]] = [explanation(review, ...rest), review.players.map(({ slips }) => slips)];
      if (/Bo missed|Ada the memory/.test(sentence)) assert.ok(adas < bos, sentence);
      if (/Bo the memory/.test(sentence)) assert.ok(bos < adas, sentence);
      if (/cost Ada more|Ada forgot no fewer/.test(sentence)) assert.ok(adas >= bos && adas > 0, sentence);
      said.add(sentence.replace(/\d+|Ada|Bo|pairs?/g, ""));
    }
  }
  assert.equal(said.size, 8);
});

test("with three seats it goes by who forgot least", () => {
  const told = (...slips) =>
    crowdExplanation({ players: slips.map((slips) => ({ slips, turns: 5 })), winners: [0] }, ["Ada", "Bo", "Cy"]);
  assert.match(told(0, 0, 0), /nobody forgot/);
  assert.match(told(0, 0, 3), /didn't decide it/);
  assert.equal(told(1, 2, 3), "Ada forgot the fewest pairs.");
  assert.match(told(2, 3, 1), /Ada forgot no fewer pairs than Cy/);
});

test("the turning point is the turn that did most for the winner", () => {
  assert.equal(
    analyse(...game([0, "lucky", 0.99], [0, "slip", 0.6], [1, "lucky", 0.3], [1, "lucky", 0])).turningPoint,
    1,
  );
});

test("a pair is not lucky if its second card was the only one left to try", () => {
  const review = {
    solution: ["a", "b", "a", "b"],
    history: [
      { cards: [0, 2], verdict: "lucky" },
      { cards: [1, 3], verdict: "lucky" },
    ],
  };
  assert.deepEqual([forced(review, 0), forced(review, 1)], [false, true]);
});
