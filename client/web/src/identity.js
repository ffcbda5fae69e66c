// Who the visitor is: a name and a token, kept by the browser. A tab can be somebody else, to try a match alone.
import { api, refused } from "./api.js";
import { h } from "./dom.js";
import { attempts } from "./frame.js";
import { kept, thisTab } from "./storage.js";
import { words } from "./words.js";

const shelf = () => (thisTab.get("apart") ? thisTab : kept);

/** @returns {Identity | null} */
export const me = () => shelf().get("player");

/** @param {Identity | null} identity */
export const become = (identity) => shelf().set("player", identity);

export function standApart() {
  thisTab.set("apart", true);
  become(null);
}

export function friendlyName() {
  const pick = (/** @type {string[]} */ list) => list[Math.floor(Math.random() * list.length)];
  return `${pick(words.names.first)} ${pick(words.names.second)}`;
}

/** @param {string} name @returns {Promise<Identity>} */
export const register = (name) => api("players", { body: { name } });

/** Registers under the same name again, for a server that no longer knows the token. */
export async function renew() {
  const identity = await register(me()?.name ?? friendlyName());
  become(identity);
  return identity;
}

/** Calls the API as the visitor. @param {string | (() => string)} path @param {import("./api.js").Call} [call] */
export async function asMe(path, call) {
  const send = (/** @type {Identity} */ { token }) => api(typeof path === "string" ? path : path(), { ...call, token });
  try {
    return await send(me() ?? (await renew()));
  } catch (error) {
    if (!refused(error, "bad_token")) throw error;
    return send(await renew());
  }
}

/** Makes sure that the visitor is registered, and by this name. @param {string} typed */
export async function callMe(typed) {
  const known = me();
  const name = typed.trim() || known?.name || friendlyName();
  if (!known) return become(await register(name));
  if (name === known.name) return;
  const renamed = await asMe(() => `players/${me()?.id}`, { method: "PATCH", body: { name } });
  become({ .../** @type {Identity} */ (me()), name: renamed.name });
}

/** A name is always filled in, so that playing takes one tap. */
export function nameField(label = words.start.name, value = me()?.name ?? friendlyName()) {
  const input = h("input", { name: "name", value, dir: "auto", autocomplete: "nickname", spellcheck: "false" });
  input.addEventListener("focus", () => input.select());
  return { input, field: h("label", { class: "field" }, h("span", {}, label), input) };
}

/** A name and one button. @param {() => unknown} play is called once the visitor is registered by that name */
export function playForm(play) {
  const name = nameField();
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    await callMe(name.input.value);
    await play();
  });
  return h(
    "form",
    { class: "panel", onsubmit },
    name.field,
    h("button", { class: "primary big" }, words.start.play),
    alert,
  );
}
