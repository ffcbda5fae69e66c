// Picks the page for the address, and again whenever that changes.
import { explain, Refusal, refused, root } from "./api.js";
import { pupilPage, teacherPage } from "./class/class.js";
import { deckPage } from "./deck/deck.js";
import { newDeckPage } from "./deck/new-deck.js";
import { fill } from "./dom.js";
import { asset, go, link, showingProgress, trouble } from "./frame.js";
import { homePage } from "./home.js";
import { keyPage } from "./me/key.js";
import { leaderboardsPage } from "./me/leaderboards.js";
import { keepUp } from "./me/mine.js";
import { myPage } from "./me/my-page.js";
import { profilePage } from "./me/profile.js";
import { reviewPage } from "./review/review.js";
import { invitePage, watchPage } from "./room/door.js";
import { deliverUnsent } from "./room/table.js";
import { words } from "./words.js";

/** @type {[RegExp, (visit: Visit) => Promise<void>][]} */
const routes = [
  [/^$/, homePage],
  [/^r\/([^/]+)$/, invitePage],
  [/^w\/([^/]+)$/, watchPage],
  [/^g\/([^/]+)$/, reviewPage],
  [/^p\/([^/]+)$/, profilePage],
  [/^d\/([^/]+)$/, deckPage],
  [/^c\/([^/]+)$/, pupilPage],
  [/^c\/([^/]+)\/teacher$/, teacherPage],
  [/^me$/, myPage],
  [/^key$/, keyPage],
  [/^new-deck$/, newDeckPage],
  [/^leaderboards$/, leaderboardsPage],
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
    await showingProgress(open({ id: path.match(pattern)?.[1] ?? "", signal, show }));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const gone = error instanceof Refusal && /not_found|forbidden|damaged/.test(error.code);
    const otherPlayer = refused(error, "forbidden") && link("key", words.key.have, "button");
    show(...trouble(explain(error), gone ? undefined : () => go(path, true), otherPlayer));
  }
}

// The page names its icon by a relative address, which the browser would read again after each move.
document.querySelector("link[rel=icon]")?.setAttribute("href", asset("icon.svg"));
addEventListener("popstate", route);
addEventListener("click", (event) => {
  const a = event.target instanceof Element && event.target.closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!a || event.defaultPrevented || modified || a.download || !a.href.startsWith(root.href)) return;
  event.preventDefault();
  go(a.href.slice(root.href.length));
});
if (document.documentElement.className !== "old") route().then(() => Promise.all([deliverUnsent(), keepUp()]));
