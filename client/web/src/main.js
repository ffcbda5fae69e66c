// Picks the page for the address, and again whenever that changes.
import { api, explain, href, Refusal, refused, root } from "./api.js";
import { game, home, later } from "./bundles.js";
import { fill } from "./dom.js";
import { asset, barred, go, link, newTab, showingProgress, trouble } from "./frame.js";
import { doubt, ended, lead, me, takeUp } from "./identity.js";
import { settleLanguage } from "./language.js";
import { keepUp } from "./me/carry.js";
import { endedNotice } from "./me/ended.js";
import { doubleTap } from "./room/state.js";
import { recall } from "./storage.js";
import { t } from "./words.js";

/**
 * @template {string} Page
 * @param {() => Promise<Record<NoInfer<Page>, (visit: Visit) => Promise<void>>>} bundle @param {Page} page
 * @returns {(visit: Visit) => Promise<void>}
 */
const from = (bundle, page) => async (visit) => {
  const pages = await bundle().catch(() => null);
  if (pages) return pages[page](visit);
  // A browser doesn't ask twice for a module that failed, and after an upgrade it is gone. So the page loads afresh,
  // once it is sure that the server is there.
  await api("server");
  await new Promise((waited) => setTimeout(waited, 1500));
  if (!visit.signal.aborted) location.reload();
};

/** @type {[RegExp, (visit: Visit) => Promise<void>][]} */
const routes = [
  [/^$/, from(home, "homePage")],
  [/^r\/([^/]+)$/, from(game, "invitePage")],
  [/^w\/([^/]+)$/, from(game, "watchPage")],
  [/^tv$/, from(later, "tvPage")],
  [/^g\/([^/]+)$/, from(later, "reviewPage")],
  [/^p\/([^/]+)$/, from(later, "profilePage")],
  [/^d\/([^/]+)$/, from(later, "deckPage")],
  [/^d\/([^/]+)\/play$/, from(later, "playDeckPage")],
  [/^d\/([^/]+)\/edit$/, from(later, "editDeckPage")],
  [/^d\/([^/]+)\/copy$/, from(later, "copyDeckPage")],
  [/^c\/([^/]+)$/, from(later, "pupilPage")],
  [/^c\/([^/]+)\/teacher$/, from(later, "teacherPage")],
  [/^c\/([^/]+)\/screen$/, from(later, "screenPage")],
  [/^(?:d\/([^/]+)\/class|new-class)$/, from(later, "newClassPage")],
  [/^me$/, from(later, "myPage")],
  [/^key$/, from(later, "keyPage")],
  [/^new-deck$/, from(later, "newDeckPage")],
  [/^leaderboards$/, from(later, "leaderboardsPage")],
];

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();

let tapped = -Infinity;
addEventListener(
  "click",
  () => {
    tapped = performance.now();
  },
  true,
);

/** A page that comes between the two taps of a double tap takes none until that is over. @param {Node[]} nodes */
function settle(nodes) {
  const rest = tapped + doubleTap - performance.now();
  for (const part of nodes) {
    if (rest <= 0 || !(part instanceof Element)) continue;
    part.classList.add("settling");
    setTimeout(() => part.classList.remove("settling"), rest);
  }
}

/** @param {Event} [moved] is missing on the first load, when the browser itself announces the page */
async function route(moved) {
  leaving.abort();
  leaving = new AbortController();
  takeUp();
  const { signal } = leaving;
  /** @type {Visit["show"]} */
  const show = (...nodes) => {
    if (signal.aborted) return;
    fill(app, nodes);
    if (path !== "key") app.querySelector("main.page")?.before(endedNotice(() => go(path, true)));
    settle([...app.children]);
    scrollTo(0, 0);
    if (moved) app.querySelector("h1")?.focus();
  };
  const path = location.pathname.slice(root.pathname.length);
  const [pattern, open] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !open) return show(...trouble(t("errors.not_found")));
  if (barred(path))
    return show(...trouble(t("framed.only"), undefined, newTab(href(path), t("framed.open"), "button")));
  try {
    await showingProgress(open({ id: path.match(pattern)?.[1] ?? "", signal, show }));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const gone = error instanceof Refusal && /not_found|forbidden|damaged/.test(error.code);
    const otherPlayer = refused(error, "forbidden") && !ended() && link("key", t("key.have"), "button");
    show(...trouble(explain(error), gone ? undefined : () => go(path, true), otherPlayer));
  }
}

// The page names its icon by a relative address, which the browser would read again after each move.
document.querySelector("link[rel=icon]")?.setAttribute("href", asset("icon.svg"));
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
