// Picks the page for the address, and again whenever that changes.
import { explain, Refusal, root } from "./api.js";
import { fill } from "./dom.js";
import { asset, go, trouble } from "./frame.js";
import { homePage } from "./home.js";
import { invitePage, watchPage } from "./room/door.js";
import { words } from "./words.js";

/**
 * A page that a match doesn't need is loaded when it is asked for. If the server has been upgraded since, its module
 * is gone, and the whole site is loaded afresh.
 * @template Module
 * @param {() => Promise<Module>} load @param {(module: Module) => (visit: Visit) => Promise<void>} pick
 */
const extra = (load, pick) => async (/** @type {Visit} */ visit) => {
  const module = await load().catch(() => void setTimeout(() => location.reload(), 500));
  if (module) await pick(module)(visit);
};

/** @type {[RegExp, (visit: Visit) => Promise<void>][]} */
const routes = [
  [/^$/, homePage],
  [/^r\/([^/]+)$/, invitePage],
  [/^w\/([^/]+)$/, watchPage],
  [
    /^g\/([^/]+)$/,
    extra(
      () => import("./extra/review.js"),
      (m) => m.reviewPage,
    ),
  ],
  [
    /^p\/([^/]+)$/,
    extra(
      () => import("./extra/profile.js"),
      (m) => m.profilePage,
    ),
  ],
  [
    /^d\/([^/]+)$/,
    extra(
      () => import("./extra/deck.js"),
      (m) => m.deckPage,
    ),
  ],
  [
    /^c\/([^/]+)$/,
    extra(
      () => import("./extra/class.js"),
      (m) => m.pupilPage,
    ),
  ],
  [
    /^c\/([^/]+)\/teacher$/,
    extra(
      () => import("./extra/class.js"),
      (m) => m.teacherPage,
    ),
  ],
  [
    /^new-deck$/,
    extra(
      () => import("./extra/new-deck.js"),
      (m) => m.newDeckPage,
    ),
  ],
  [
    /^leaderboards$/,
    extra(
      () => import("./extra/leaderboards.js"),
      (m) => m.leaderboardsPage,
    ),
  ],
];

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();

/** @param {Event} [moved] is missing on the first load, when the browser itself announces the page */
async function route(moved) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  /** @type {Visit["show"]} */
  const show = (...nodes) => {
    if (signal.aborted) return;
    fill(app, nodes);
    scrollTo(0, 0);
    if (moved) app.querySelector("h1")?.focus();
  };
  const path = location.pathname.slice(root.pathname.length);
  const [pattern, open] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !open) return show(...trouble(words.errors.not_found));
  try {
    await open({ id: path.match(pattern)?.[1] ?? "", signal, show });
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const gone = error instanceof Refusal && /not_found|forbidden|damaged/.test(error.code);
    show(...trouble(explain(error), gone ? undefined : () => go(path, true)));
  }
}

// The page names its icon by a relative address, which the browser would read again after each move.
document.querySelector("link[rel=icon]")?.setAttribute("href", asset("icon.svg"));
addEventListener("popstate", route);
addEventListener("click", (event) => {
  const a = event.target instanceof Element && event.target.closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!a || modified || a.download || !a.href.startsWith(root.href)) return;
  event.preventDefault();
  go(a.href.slice(root.href.length));
});
route();
