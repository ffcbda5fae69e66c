// The ways to start a game, on the home page and on a deck's.
import { h } from "./dom.js";
import { attempts, sheet } from "./frame.js";
import { asMe, friendlyName, me, register } from "./identity.js";
import { callMe, nameField } from "./name.js";
import { optionsControl } from "./options.js";
import { enter } from "./room/door.js";
import { remember } from "./storage.js";
import { words } from "./words.js";

/** @param {Server} server @param {DeckSummary[]} decks */
export function starter(server, decks) {
  const say = words.start;
  const name = nameField();
  const options = optionsControl(decks, !server.private);
  const { alert, attempt } = attempts();

  /** @param {"rooms" | "match"} route @param {() => Options} body */
  const open = (route, body) =>
    attempt(async () => {
      await callMe(name.input.value);
      enter((await asMe(route, { body: body() })).code);
    });
  /** @param {Options} besides */
  const room = (besides) => open("rooms", () => ({ ...options.read(), ...besides }));

  /** @param {"friend" | "anyone" | "alone" | "device"} way @param {string} picture @param {(event: Event) => unknown} onclick */
  const choice = (way, picture, onclick) =>
    h(
      "button",
      { class: way === "friend" ? "choice primary" : "choice", "data-way": way, onclick },
      h("span", { class: "picture", "aria-hidden": "true" }, picture),
      h("b", {}, say[way][0]),
      h("small", {}, say[way][1]),
    );

  const levels = /** @type {Level[]} */ (Object.keys(words.levels));
  const element = h(
    "div",
    { class: "panel starter" },
    name.field,
    h(
      "div",
      { class: "choices" },
      choice("friend", "💌", room({})),
      choice(
        "anyone",
        "🌍",
        open("match", () => ({ deck: options.read().deck })),
      ),
      choice("alone", "🧠", room({ seats: 1 })),
      choice("device", "📱", () => askNames(name.input.value, options.read())),
    ),
    h(
      "fieldset",
      { class: "bots" },
      h("legend", {}, say.bot),
      levels.map((level) =>
        h("button", { "data-way": level, onclick: room({ seats: 2, bots: [level] }) }, words.levels[level]),
      ),
    ),
    options.control,
    alert,
  );
  return { element, name: name.input, options };
}

/**
 * Those who share a device are players like any other, each with a socket of their own from this page.
 * @param {string} first @param {Options} options
 */
function askNames(first, options) {
  const { alert, attempt } = attempts();
  const names = [nameField(words.start.player(1), first)];
  const list = h("div", { class: "fields" }, names[0].field);
  const add = h("button", { type: "button", onclick: () => addPlayer().focus() }, words.start.add);
  function addPlayer() {
    const name = nameField(words.start.player(names.length + 1), friendlyName());
    names.push(name);
    list.append(name.field);
    add.hidden = names.length === 6;
    return name.input;
  }
  while (names.length < (options.seats ?? 2)) addPlayer();

  const onsubmit = attempt(async () => {
    await callMe(names[0].input.value);
    const guests = await Promise.all(names.slice(1).map(({ input }) => register(input.value.trim() || friendlyName())));
    const { code } = await asMe("rooms", { body: { ...options, seats: names.length } });
    remember("rooms", { id: code, host: me()?.id, guests });
    enter(code);
  });
  const buttons = h("div", { class: "row" }, h("button", { class: "primary" }, words.start.play), add);
  sheet(words.start.who, h("form", { onsubmit }, list, buttons, alert));
}
