import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { read, tags } from "./messages.js";

const english = read("en");
const root = new URL("../../../", import.meta.url);

function sources(folder, ending) {
  const files = readdirSync(new URL(folder, root), { recursive: true });
  const wanted = files.filter((file) => ending.test(file) && !/_test\.go|node_modules/.test(file));
  return wanted.map((file) => readFileSync(new URL(folder + file, root), "utf8")).join("\n");
}

const scripts = sources("client/web/src/", /\.js$/);
const server = ["client/web/", "hub/", "game/", "room/", "internal/xlsx/"]
  .map((f) => sources(f, /\.(go|html)$/))
  .join("");
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const parametersOf = (text) => [...new Set(all(text, /{{(.*?)}}/g))].sort();
const wordingOf = (key) => english.get(key).other ?? english.get(key);

/** The docs promise these whole. Any other may be partly translated. */
const whole = "en de es fr it pt pl uk ar ja zh-Hans".split(" ");

function faultsOf(tag, messages) {
  const rules = new Intl.PluralRules(tag);
  const numbers = Array.from({ length: 201 }, (_, n) => rules.select(n));
  const faults = [...messages.keys()].flatMap((key) => (english.has(key) ? [] : `${key} is no message`));
  for (const [key, source] of english) {
    const own = messages.get(key);
    const forms = typeof own === "string" ? { text: own } : { ...own };
    const plural = typeof source !== "string";
    const [may, needs] = plural ? [rules.resolvedOptions().pluralCategories, new Set(numbers)] : [["text"], ["text"]];
    for (const form of needs) if (!forms[form] && whole.includes(tag)) faults.push(`${key} lacks its ${form}`);
    for (const [form, text] of Object.entries(forms)) {
      // A form that is for one number alone may spell it out.
      const spelt = numbers.filter((other) => other === form).length === 1 && !text.includes("{{count}}");
      const wanted = parametersOf(wordingOf(key)).filter((name) => name !== "count" || !spelt);
      if (!may.includes(form)) faults.push(`${key} can have no ${form}`);
      if (!text.trim() || String(parametersOf(text)) !== String(wanted))
        faults.push(`${key} (${form}) needs [${wanted}]: ${text}`);
    }
  }
  return faults;
}

test("a new language may lack messages, and Polish the form that Weblate deletes, but none a parameter", () => {
  const polish = read("pl");
  delete polish.get("deck.pairs").other;
  assert.deepEqual(faultsOf("pl", polish), []);
  delete polish.get("deck.pairs").few;
  assert.deepEqual(faultsOf("pl", polish), ["deck.pairs lacks its few"]);
  const dutch = new Map(Object.entries({ "editor.undo": "Ongedaan maken", "editor.remove": "Verwijder paar" }));
  assert.deepEqual(faultsOf("nl", dutch), ["editor.remove (text) needs [n]: Verwijder paar"]);
});

for (const tag of tags) {
  test(`${tag} has the messages, parameters and plural forms that it must, and no other`, () => {
    assert.deepEqual(faultsOf(tag, read(tag)), []);
  });

  test(`${tag} tells a deck's cards apart, and suggests names that fit`, () => {
    const messages = new Map([...english, ...read(tag)]);
    const faces = [...messages].flatMap(([key, name]) =>
      key.startsWith("faces.") ? `${key.split(".")[1]} ${name}` : [],
    );
    const names = messages.get("names.suggested").split(/\s*[,،、，]\s*/);
    const twice = (list) => list.filter((item, i) => list.indexOf(item) < i);
    assert.deepEqual([...twice(faces), ...twice(names), ...names.filter((name) => !name || name.length > 24)], []);
    assert.ok(names.length >= 12);
  });
}

test("English has just the messages that are used", () => {
  const sections = new Set([...english.keys()].map((key) => key.split(".")[0]));
  const literals = all(scripts + server, /"([a-z]+(?:\.\w+)+)"/g);
  const used = new Set(literals.filter((key) => sections.has(key.split(".")[0]) && !/\.(js|css|html|csv)$/.test(key)));
  for (const deck of readdirSync(new URL("game/deck/decks/", root)).map((file) => file.replace(".txt", ""))) {
    const faces = all(readFileSync(new URL(`game/deck/decks/${deck}.txt`, root), "utf8"), /\n\S+ (.+)/g);
    for (const key of [`decks.${deck}`, ...faces.map((face) => `faces.${deck}.${face}`)]) used.add(key);
  }
  const keysOf = (code) => ["errors", "problems", "notes"].map((section) => `${section}.${code}`);
  const reasons = [/(?:reason\.Say|r\.refuse)\("(\w+)"/g, /reason\.Give\(.*\), "(\w+)"/g, /r\.note\([^,]+, "(\w+)"/g];
  for (const code of reasons.flatMap((pattern) => all(server, pattern)))
    used.add(keysOf(code).find((key) => english.has(key)) ?? `the reason ${code}`);
  for (const key of all(server, /Code = "(\w+)"/g).flatMap(keysOf)) if (english.has(key)) used.add(key);
  const lacking = [...used].filter((key) => !english.has(key));
  assert.deepEqual(
    { lacking, unused: [...english.keys()].filter((key) => !used.has(key)) },
    { lacking: [], unused: [] },
  );
});

test("a message is given the parameters that it has", () => {
  const calls = [...scripts.matchAll(/\bt\(\s*"([\w.]+)"(?:\)|,\s*(namesOf|{(?:[^{}]|{[^{}]*})*}))/g)];
  const faults = calls.flatMap(([call, key, given = ""]) => {
    const wanted = [...parametersOf(wordingOf(key)), ...(english.get(key).other ? ["count"] : [])];
    const has = (name) =>
      given === "namesOf" ? /^(names|count)$/.test(name) : new RegExp(`[{,]\\s*${name}\\s*[:,}]`).test(given);
    return wanted.every(has) && Boolean(given) === wanted.length > 0 ? [] : call;
  });
  assert.deepEqual(faults, []);
  assert.ok(calls.length > 400);
});
