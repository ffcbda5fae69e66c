import "./messages.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { addReading, cellsOf, edit, merge, pasteDown, remove, rowsOfList } from "../src/deck/changes.js";
import { redo, undo } from "../src/deck/history.js";
import { isBlank, workOf } from "../src/deck/rows.js";

const stored = new Map();
const storage = {
  getItem: (key) => stored.get(key),
  setItem: (key, value) => stored.set(key, value),
  removeItem: (key) => stored.delete(key),
};
Object.assign(globalThis, { window: { localStorage: storage, sessionStorage: storage }, history: {} });
const { Draft } = await import("../src/deck/draft.js");

const deck = (pairs, more) =>
  workOf({ name: "", pairs: pairs ? pairs.split(" ").map((pair) => pair.split("|")) : [], ...more });
const spell = (rows) => rows.map(({ sides }) => sides.map(({ text }) => text).join("|")).join(" ");
const load = () => new Draft("new-deck", deck(""));

function randomFrom(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

// Every word is used once, so what the table should hold is a list of words, and which of them came as a pair.
test("whatever is done in whatever order, no word is lost, doubled or parted from its partner", () => {
  const done = {};
  for (let seed = 1; seed <= 300; seed++) {
    stored.clear();
    const random = randomFrom(seed);
    let [draft, count, source] = [load(), 0, null];
    /** What the table should hold after each step, and which step it is at. */
    const [states, partners, events] = [[[]], new Map(), []];
    let at = 0;
    const anyRow = () => draft.work.rows[random(draft.work.rows.length)];
    function step(rows, gone, come) {
      draft.step({ rows });
      states.splice(++at, Infinity, [...states[at - 1].filter((word) => !gone.includes(word)), ...come]);
    }
    /** Its lines have three columns, and some make no pair. */
    function read(column) {
      const pairs = source.lines.map((line) => [`${line}a`, `${line}${column}`]);
      const leftOut = source.flawed.map((word) => ({
        before: random(pairs.length),
        faces: [word, ""],
        reason: { code: "odd" },
      }));
      const words = [...pairs.flat(), ...source.flawed];
      const change = addReading(draft.work.rows, source.readings, rowsOfList({ pairs, leftOut }));
      if (!change) return false;
      const last = source.readings.find((reading) => reading.words.every((word) => states[at].includes(word)));
      for (const [one, other] of pairs) partners.set(other, one);
      source.readings.unshift({ taken: change.taken, words });
      step(change.rows, last?.words ?? [], words);
    }
    const fresh = (most) => Array.from({ length: most }, () => `w${count++}`);
    const acts = {
      list() {
        source = { lines: fresh(1 + random(4)), flawed: fresh(random(2)), readings: [] };
        read("b");
      },
      choose: () => Boolean(source) && read("bc"[random(2)]),
      again() {
        const rows = draft.work.rows.filter((row) => !row.leftOut && row.sides.every(({ text }) => text));
        const pairs = rows.map(({ sides }) => sides.map(({ text }) => text).reverse());
        step(addReading(draft.work.rows, [], rowsOfList({ pairs })).rows, [], []);
      },
      type() {
        const [row, side, [text]] = [anyRow(), random(2), fresh(1)];
        step(edit(draft.work.rows, row.id, side, { text }), [row.sides[side].text], [text]);
      },
      column() {
        const [row, side] = [anyRow(), random(2)];
        const cells = fresh(2 + random(4)).map((word) => (random(4) ? word : ""));
        if (row.sides[side].text) return false;
        step(pasteDown(draft.work.rows, row.id, side, cells), [], cells.filter(Boolean));
      },
      remove() {
        const row = anyRow();
        step(
          remove(draft.work.rows, row.id),
          row.sides.map(({ text }) => text),
          [],
        );
      },
      undo() {
        draft.move(undo);
        at = Math.max(at - 1, 0);
      },
      redo() {
        draft.move(redo);
        at = Math.min(at + 1, states.length - 1);
      },
      reload() {
        [draft, source] = [load(), null];
      },
    };
    for (let i = 0; i < 80; i++) {
      const act = Object.keys(acts)[random(Object.keys(acts).length)];
      if (acts[act]() !== false) done[act] = (done[act] ?? 0) + 1;
      events.push(act);
      const rows = draft.work.rows.map(({ sides }) => sides.map(({ text }) => text));
      const where = `seed ${seed}: ${events}`;
      assert.deepEqual(rows.flat().filter(Boolean).sort(), [...states[at]].sort(), where);
      for (const [one, other] of rows)
        assert.ok(one === partners.get(other) || !states[at].includes(partners.get(other)), where);
      assert.ok(isBlank(draft.work.rows.at(-1)), where);
    }
  }
  assert.ok(Object.keys(done).length === 9 && Object.values(done).every((times) => times > 500), JSON.stringify(done));
});

test("a list can't be read another way once one of its rows is mended or removed, until that is undone", () => {
  const { rows, taken } = addReading(deck("mine|x").rows, [], deck("a|1 b|2").rows);
  const other = deck("a|one b|two").rows;
  assert.equal(addReading(edit(rows, taken[0].id, 0, { text: "A" }), [{ taken }], other), null);
  assert.equal(addReading(remove(rows, taken[1].id), [{ taken }], other), null);
  assert.equal(
    spell(addReading(edit(rows, rows[0].id, 1, { text: "y" }), [{ taken }], other).rows),
    "mine|y a|one b|two",
  );
});

test("a column keeps a word that is there already, unless all of it is", () => {
  const { rows } = deck("dog|dog");
  assert.equal(spell(addReading(rows, [], deck("red|red dog|dog").rows).rows), "dog| red| dog|");
  assert.equal(spell(addReading(rows, [], deck("dog|dog").rows).rows), "dog|");
});

test("two columns stay side by side, with their empty lines, repeats and headings", () => {
  const leftOut = [
    { before: 0, faces: ["English", ""], reason: { code: "a_heading" } },
    { before: 2, faces: ["bank", "bank"], reason: { code: "repeat" } },
  ];
  const pairs = ["dog", "bank", "owl"].map((face) => [face, face]);
  const first = rowsOfList({ pairs, leftOut }, "English\r\ndog\r\n\r\nbank\r\nbank\r\nowl\r\n");
  const rows = pasteDown(first, first[0].id, 1, cellsOf('Spanish\r\nperro\r\n\r\nbanco\r\n"la\norilla"\r\nbúho\r\n'));
  assert.equal(spell(rows), "English|Spanish dog|perro | bank|banco bank|la orilla owl|búho");
  assert.deepEqual(
    rows.flatMap(({ leftOut }) => leftOut?.code ?? []),
    ["a_heading"],
  );
});

test("a word's letters are one step, and the oldest steps are forgotten", () => {
  stored.clear();
  const draft = load();
  for (const name of ["a", "ab", "abc"]) draft.step({ name }, { kind: "name" });
  assert.equal(undo(draft.history).work.name, "");
  for (let n = 1; n <= 205; n++) draft.step({ name: String(n) });
  for (let n = 1; n <= 205; n++) draft.move(undo);
  assert.equal(draft.work.name, "5");
});

test("a merge has what either device added, and not what either removed or mended", () => {
  const base = deck("a|1 cta|2 c|3 d|4", { id: "old", name: "Pets" });
  const theirs = deck("a|1 cat|2 c|3 d|4 e|5 f|6", { id: "new", name: "Pets", languages: ["en", "es"] });
  const mine = deck("a|one cta|2 d|4 f|6 g|7", { id: "old", name: "Zoo" });
  const { rows, ...rest } = merge(base, theirs, mine);
  assert.equal(spell(rows), "cat|2 d|4 e|5 f|6 a|one g|7");
  assert.deepEqual(rest, { base: "new", name: "Zoo", languages: ["en", "es"] });
});

test("a draft of the first format opens whole", () => {
  const rows = [
    { sides: [{ text: "dog" }, { text: "perro" }], from: '["dog","perro"]' },
    { sides: [{ text: "Oma", picture: "p", wordless: true }, { text: "" }], touched: true },
    { sides: [{ text: "x" }, { text: "" }], leftOut: { code: "title" } },
  ];
  for (const [source, typed] of [
    [{ text: "dog,perro", read: {}, unread: false }, ""],
    [{ text: "owl,búho", read: {}, unread: true }, "owl,búho"],
    [{ text: "refused", read: null }, "refused"],
  ]) {
    stored.set("flipside.draft.d/old/edit", JSON.stringify({ name: "Pets", languages: ["", "es"], rows, source }));
    const { work, typed: left } = new Draft("d/old/edit", deck("", { id: "old" }));
    const kept = work.rows.slice(0, -1).map(({ sides, leftOut }) => [sides, leftOut]);
    assert.deepEqual(
      kept,
      rows.map(({ sides, leftOut }) => [sides, leftOut]),
    );
    assert.deepEqual([work.name, work.languages, work.base, left], ["Pets", ["", "es"], "old", typed]);
  }
});
