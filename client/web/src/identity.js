// Who the visitor is: a name and a token, kept by the browser. A tab can be somebody else, to try a match alone.
//
// No token is ever overwritten. A server that doesn't know one may only have been started without its data, so the
// earlier ones are kept and tried. And if the browser has lost them all, the server's cookie gets one back.
import { api, refused, server } from "./api.js";
import { later } from "./bundles.js";
import { kept, thisTab } from "./storage.js";
import { t } from "./words.js";

/** A school's tablet goes through many hands. */
const maxEarlier = 48;

const apart = () => thisTab.get("apart") === true;
const shelf = () => (apart() ? thisTab : kept);

/** @returns {Identity | null} */
export const me = () => shelf().get("player");

/** @returns {Identity[]} those who were the visitor before, the latest first */
export const earlier = () => shelf().get("earlier") ?? [];

/** All the players that the device holds, the visitor first. One can be there twice, with two tokens. */
export const everybody = () => [me() ?? [], earlier()].flat();

/** @param {Identity} identity */
export function become(identity) {
  const rest = everybody().filter(({ token }) => token !== identity.token);
  if (rest.length > maxEarlier) rest.splice(maxEarlier / 2, 1); // the first is as likely to matter as the last
  shelf().set("earlier", rest);
  shelf().set("player", identity);
  renewCookie();
}

/** Forgets the visitor's player. The device goes back to whoever had it before. */
export function forgetMe() {
  const rest = earlier().filter(({ id }) => id !== me()?.id);
  shelf().set("player", rest[0] ?? null);
  shelf().set("earlier", rest.slice(1));
  if (!apart()) kept.set("cookie", null);
}

export function standApart() {
  thisTab.set("apart", true);
  thisTab.set("player", null);
  thisTab.set("earlier", []);
}

export const suggestedNames = () => t("names.suggested").split(/\s*[,،、，]\s*/);

/** Those that this page has given out. @type {string[]} */
const given = [];

/** @param {string[]} [taken] by others in the room */
export function friendlyName(taken = given.slice(-6)) {
  const free = suggestedNames().filter((name) => !taken.includes(name));
  given.push(free[Math.floor(Math.random() * free.length)] ?? suggestedNames()[0]);
  return given[given.length - 1];
}

/** @param {string} name @returns {Promise<Identity>} */
export const register = (name) => api("players", { body: { name } });

/** @param {string} code @returns {(error: unknown) => null} a handler that lets only that refusal pass */
const unless = (code) => (error) => {
  if (!refused(error, code)) throw error;
  return null;
};

/** @param {Identity} identity @returns {Promise<Mine | null>} null if the server doesn't know them */
export const lookUp = ({ token }) => api("me", { token }).catch(unless("bad_token"));

/** Makes the visitor the latest of the device's players that the server knows. @returns {Promise<Identity | null>} */
export async function recover() {
  for (const identity of everybody()) {
    if (!(await lookUp(identity))) continue;
    become(identity);
    return identity;
  }
  if (apart() || !(await server()).remembered) return null;
  const identity = await api("tokens", { body: { cookie: true } }).catch(unless("bad_key"));
  if (identity) become(identity);
  return identity;
}

/** @type {Promise<Identity> | undefined} */
let renewal;

/** Finds the visitor a token that works, and only if there is none registers them. @param {string} [name] */
export function renew(name) {
  renewal ??= (async () => {
    const identity = (await recover()) ?? (await register(name ?? me()?.name ?? friendlyName()));
    become(identity);
    return identity;
  })().finally(() => {
    renewal = undefined;
  });
  return renewal;
}

/** @type {Promise<void> | undefined} */
let arrival;

/** A page waits for this before it asks who the visitor is. It costs no call unless that is in doubt. */
export function arrive() {
  arrival ??= (async () => {
    if (!me() || earlier().length > 0) await recover();
  })().catch(() => {
    arrival = undefined; // the page's own call tells of the trouble
  });
  return arrival;
}

/** Calls the API as the visitor. @param {string | (() => string)} path @param {import("./api.js").Call} [call] */
export async function asMe(path, call) {
  /** @param {Identity} player @returns {Promise<any>} */
  const send = (player) =>
    api(typeof path === "string" ? path : path(), { ...call, token: player.token }).catch(async (error) => {
      if (refused(error, "passphrase_needed") && (await (await later()).askPassphrase(player))) return send(player);
      throw error;
    });
  await arrive();
  try {
    return await send(me() ?? (await renew()));
  } catch (error) {
    if (!refused(error, "bad_token")) throw error;
    return send(await renew());
  }
}

let cookieSent = Promise.resolve();

/** Once a day, which also tells the server that the visitor is still about. Calls go in order, so the last player leads. */
export function renewCookie() {
  cookieSent = cookieSent.then(async () => {
    const player = me();
    const note = `${player?.token.slice(0, 20)} ${new Date().toDateString()}`;
    if (!player || apart() || kept.get("cookie") === note) return;
    await api("cookie", { method: "POST", token: player.token }).then(
      () => kept.set("cookie", note),
      () => {}, // the next page tries again
    );
  });
  return cookieSent;
}
