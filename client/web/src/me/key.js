// The ways to be the same player on another device: a short code, a lasting key, and the page that takes either.
import { api, explain, framed, href, refused, server } from "../api.js";
import { field } from "../design/fields.js";
import { mascot } from "../design/mascot.js";
import { h, setText } from "../dom.js";
import { attempts, doorway, go, sheet } from "../frame.js";
import { arrive, asMe, become, lookUp, me } from "../identity.js";
import { linkTo, localWarning, secretQR, shareBox, siteName } from "../share.js";
import { thisTab } from "../storage.js";
import { t } from "../words.js";

export async function showCode() {
  const [settings, { key }] = await Promise.all([server(), asMe("me/keys", { body: { short: true } })]);
  const url = linkTo(settings, `key#${key}`);
  sheet(
    t("key.another"),
    secretQR(url),
    h("p", {}, t("key.anotherHow", { site: siteName(settings) })),
    h("p", { class: "short-code", dir: "ltr" }, `${key.slice(0, 4)} ${key.slice(4)}`),
    h("p", { class: "quiet" }, t("key.anotherLasts")),
    localWarning(url),
  );
}

/** The key is in a sheet and never in the address bar, where Back would show it to whoever has the device next. */
export async function showKey() {
  const [settings, { key }] = await Promise.all([server(), asMe("me/keys", { body: {} })]);
  const url = linkTo(settings, `key#${key}`);
  const app = document.getElementById("app");
  function printKey() {
    app?.classList.add("printing");
    addEventListener("afterprint", () => app?.classList.remove("printing"), { once: true });
    print();
  }
  const stay = (/** @type {Event} */ event) => event.preventDefault();
  sheet(
    t("key.title", { name: me()?.name ?? "" }),
    h("p", {}, t("key.how")),
    shareBox(settings, `key#${key}`, t("key.link")),
    h("p", { class: "on-paper" }, url),
    h("p", { class: "bookmark" }, t("key.drag"), " ", h("a", { href: url, onclick: stay }, t("key.bookmark"))),
    h("button", { onclick: printKey }, t("key.print")),
  );
}

/** For somebody who has just made something, and has no key. @param {string} why */
export function keyOffer(why) {
  if (framed) return null;
  const { alert, attempt } = attempts();
  const button = h("button", { onclick: attempt(showKey) }, t("key.keep"));
  return h("div", { class: "panel offer" }, h("p", {}, why), button, alert);
}

/** @param {string} typed a code, a key, or a link that ends in one */
async function signIn(typed) {
  const key = typed.slice(typed.indexOf("#") + 1).trim();
  await arrive();
  const player = me();
  const here = player && key.startsWith(`${player.id}.`) && (await lookUp(player)); // a bookmark is opened daily
  if (!here) become(await api("tokens", { body: { key } }));
  thisTab.set("news", t("me.welcome", { name: me()?.name ?? "" }));
  go("me", true);
}

/** @param {Visit} visit */
export async function keyPage({ show }) {
  const key = new URLSearchParams(`key=${location.hash.slice(1)}`).get("key") ?? ""; // other digits than ASCII's come escaped
  history.replaceState(history.state, "", href("key"));
  const input = h("input", { name: "key", dir: "ltr", required: true, autocomplete: "off", spellcheck: "false" });
  const { alert, attempt } = attempts();
  try {
    if (key) return await signIn(key);
  } catch (error) {
    setText(alert, explain(error));
    if (!refused(error, "bad_key")) input.value = key; // to try again
  }
  const form = h(
    "form",
    { class: "panel", onsubmit: attempt(() => signIn(input.value)) },
    field(t("key.field"), input),
    h("button", { class: "primary big" }, t("key.go")),
    alert,
  );
  show(...doorway(mascot("hello"), t("key.signIn"), h("p", { class: "lead" }, t("key.signInHow")), form));
}
