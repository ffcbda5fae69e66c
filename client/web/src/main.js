// Picks the page for the address, and again whenever that changes.
import { api, explain, framed, href, Refusal, refused, root } from "./api.js";
import { game, home, later } from "./bundles.js";
import { keepUp } from "./carry.js";
import { fill } from "./dom.js";
import { endedNotice } from "./ended.js";
import { go, link, newTab, pointIcon, showingProgress, trouble } from "./frame.js";
import { doubt, ended, lead, me, takeUp } from "./identity.js";
import { settleLanguage } from "./language.js";
import { recall } from "./storage.js";
import { doubleTap, settle } from "./taps.js";
import { t } from "./words.js";

/** @type {Record<string, () => Promise<Record<string, any>>>} */
const bundles = { game, home, later };

/** @param {string} bundle @param {string} opener @param {Visit} visit */
async function open(bundle, opener, visit) {
  const pages = await bundles[bundle]().catch(() => null);
  if (pages) return pages[opener](visit);
  // A browser doesn't ask twice for a module that failed, and after an upgrade it is gone. So the page loads afresh,
  // once it is sure that the server is there.
  await api("server");
  await new Promise((waited) => setTimeout(waited, 1500));
  if (!visit.signal.aborted) location.reload();
}

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let address = "";

let tapped = -Infinity;
addEventListener(
  "click",
  () => {
    tapped = performance.now();
  },
  true,
);

/** @param {Event} [moved] is missing on the first load, when the browser itself announces the page */
async function route(moved) {
  if (moved?.isTrusted && location.href === address && !location.hash) return; // Back has only closed a sheet
  address = location.href;
  leaving.abort();
  leaving = new AbortController();
  takeUp();
  const { signal } = leaving;
  /** @type {Visit["show"]} */
  const show = (...nodes) => {
    if (signal.aborted) return;
    fill(app, nodes);
    if (path !== "key") app.querySelector("main.page")?.before(endedNotice(() => go(path, true)));
    const rest = tapped + doubleTap - performance.now(); // a page that comes between the two taps of a double tap takes none
    if (rest > 0) for (const part of app.children) settle(part, rest);
    scrollTo(0, 0);
    if (moved) app.querySelector("h1")?.focus();
  };
  const path = location.pathname.slice(root.pathname.length);
  pointIcon();
  const match = (/** @type {string} */ pattern) => path.match(`^${pattern}$`);
  const found = ROUTES.find(([pattern]) => match(pattern));
  if (!found) return show(...trouble(t("errors.not_found")));
  const [pattern, bundle, opener, ownersOnly] = found;
  if (framed && ownersOnly)
    return show(...trouble(t("framed.only"), undefined, newTab(href(path), t("framed.open"), "button")));
  try {
    await showingProgress(open(bundle, opener, { id: match(pattern)?.[1] ?? "", signal, show }));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const gone = error instanceof Refusal && /not_found|forbidden|damaged/.test(error.code);
    const otherPlayer = refused(error, "forbidden") && !ended() && link("key", t("key.have"), "button");
    show(...trouble(explain(error), gone ? undefined : () => go(path, true), otherPlayer));
  }
}

// The page names its icons by relative addresses, which the browser would read again after each move.
for (const icon of /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[rel$=icon]")))
  icon.setAttribute("href", icon.href);
addEventListener("popstate", route);
// Back can bring a page out of the browser's cache as it stood, after its player has been signed out or deleted.
addEventListener("pageshow", ({ persisted }) => {
  const player = me();
  if (persisted && player) doubt(player);
});
addEventListener("click", (event) => {
  const a = event.target instanceof Element && event.target.closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!a || event.defaultPrevented || modified || a.download || a.target || !a.href.startsWith(root.href)) return;
  event.preventDefault();
  go(a.href.slice(root.href.length));
});
// Whoever touches the home page is about to play, so the game is fetched while their room is made.
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => game().catch(() => {}), { once: true });
  addEventListener(touch, lead);
}

async function start() {
  await route();
  if (recall("unsent").length > 0)
    game().then(
      ({ deliverUnsent }) => deliverUnsent(),
      () => {},
    ); // or the next visit will
  await keepUp();
}
if (document.documentElement.className !== "old" && settleLanguage()) start();
