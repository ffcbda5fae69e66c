// Who a page acts as: a name and a token. It changes only at the visitor's own request, whatever other tabs do.
//
// The tab remembers its player, and the device all of them, the last who was used first. A new tab begins as that one.
// A tab can also stand apart from the device, to try a match alone.
//
// No token is ever overwritten. A server that knows nothing of one may only have been started without its data, so the
// earlier ones are kept and tried. And if the browser has lost them all, the server's cookie gets one back.
import { api, Refusal, refused, server } from "./api.js";
import { later } from "./bundles.js";
import { kept, thisTab } from "./storage.js";
import { t } from "./words.js";

/** A school's tablet goes through many hands. */
const maxEarlier = 48;

const apart = () => thisTab.get("apart") === true;
const shelf = () => (apart() ? thisTab : kept);

/** The device's players. One can be there twice, with two tokens. @returns {Identity[]} */
const onDevice = () => [shelf().get("player") ?? [], shelf().get("earlier") ?? []].flat();

/** @param {Identity[]} players */
function shelve([first, ...rest]) {
  if (rest.length > maxEarlier) rest.splice(maxEarlier / 2, 1); // the first is as likely to matter as the last
  shelf().set("earlier", rest);
  shelf().set("player", first ?? null);
}

/** The page's own, even if its token has ended. @type {Identity | null} */
let held = null;

/** @param {Identity | null} identity */
function hold(identity) {
  held = identity;
  thisTab.set("player", identity);
}

/** Is called as each page opens. One that has nobody yet takes the tab's player, or else the device's. */
export function takeUp() {
  const identity = held ?? thisTab.get("player") ?? onDevice()[0];
  if (identity) hold(identity);
}

export const me = () => (held?.ended ? null : held);

/** Why the page's player can't play, if the server has said so. */
export const ended = () => held?.ended && Refusal.from({ code: "bad_token", reason: { code: held.ended } });

/** The device's other players, the latest first. */
export const earlier = () => onDevice().filter(({ token }) => token !== held?.token);

/** All who can play on the device, as far as it knows, the visitor first. */
export const everybody = () => [held ?? [], earlier()].flat().filter((player) => !player.ended);

/** @param {Identity} identity */
export function become({ id, name, token }) {
  const identity = { id, name, token };
  shelve([identity, ...onDevice().filter((player) => player.token !== token)]);
  hold(identity);
  renewCookie();
  return identity;
}

/** Notes what has been learnt of a token, and changes nobody's place. @param {Identity} identity */
export function learn(identity) {
  shelve(onDevice().map((player) => (player.token === identity.token ? identity : player)));
  if (held?.token === identity.token) hold(identity);
}

/** Is called when the page is used, so that the next new tab begins as its player. */
export function lead() {
  const player = me();
  if (player && onDevice().findIndex(({ token }) => token === player.token) > 0) become(player);
}

/** Forgets the visitor's player. The device goes back to whoever had it before. */
export function forgetMe() {
  shelve(onDevice().filter(({ id }) => id !== held?.id));
  hold(null);
  if (!apart()) kept.set("cookie", null);
}

export function standApart() {
  thisTab.set("apart", true);
  thisTab.set("earlier", []);
  hold(null);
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

/** @type {Promise<Identity> | undefined} */
let registering;

/** Makes the visitor a new player. Only something that they do may call it. */
export function begin(name = friendlyName()) {
  registering ??= register(name)
    .then(become)
    .finally(() => {
      registering = undefined;
    });
  return registering;
}

/** @param {string} code @returns {(error: unknown) => null} a handler that lets only that refusal pass */
const unless = (code) => (error) => {
  if (!refused(error, code)) throw error;
  return null;
};

/** @param {Identity} identity @returns {Promise<Mine | null>} null if the server doesn't take their token */
export const lookUp = ({ token }) => api("me", { token }).catch(unless("bad_token"));

/** The latest of the device's other players that the server knows. @returns {Promise<Identity | null>} */
async function recover() {
  for (const identity of earlier()) if (await lookUp(identity)) return identity;
  if (apart() || !(await server()).remembered) return null;
  return api("tokens", { body: { cookie: true } }).catch(unless("bad_key"));
}

/** @type {Promise<unknown> | undefined} */
let arrival;

/** @param {boolean} [recovered] whether the player has only just been found @returns {Promise<Mine | null>} */
async function ask(recovered) {
  const player = held;
  let why;
  try {
    if (player) {
      const my = await api("me", { token: player.token });
      learn({ ...player, name: my.name, ended: undefined }); // another device may have renamed them
      return my;
    }
  } catch (error) {
    unless("bad_token")(error);
    why = /** @type {Refusal} */ (error).reason?.code;
  }
  // Whoever was signed out or deleted is told so, and doesn't turn into somebody else.
  const other = why || recovered ? null : await recover();
  if (other && held?.token === player?.token) become(other);
  else if (player) learn({ ...player, ended: why ?? "bad_token" });
  return other && ask(true);
}

/** Asks the server about the page's player. It registers nobody. */
export function check() {
  const answer = ask();
  arrival = answer.catch(() => {
    arrival = undefined; // the page's own call tells of the trouble
  });
  return answer;
}

/** A page waits for this before it says who the visitor is. */
export function arrive() {
  if (!arrival) check();
  return arrival;
}

/** For a token that was refused. If that ends the page's player, the page opens afresh and says so. @param {Identity} player */
export async function doubt({ token }) {
  await check().catch(() => {}); // the caller tells of the refusal
  const changed = me()?.token !== token;
  if (changed) dispatchEvent(new PopStateEvent("popstate"));
  return changed;
}

/** Calls the API as the page's player. A newcomer is registered first. @param {string} path @param {import("./api.js").Call} [call] @returns {Promise<any>} */
export async function asMe(path, call) {
  if (ended()) throw ended();
  const player = me() ?? (await begin());
  try {
    return await api(path, { ...call, token: player.token });
  } catch (error) {
    if (refused(error, "passphrase_needed") && (await (await later()).askPassphrase(player))) return asMe(path, call);
    if (refused(error, "bad_token")) await doubt(player);
    throw error;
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
