// Picks the page for the address, and again whenever that changes.
import { api, explain, Refusal, refused, root } from "./api.js";
import { fill, h } from "./dom.js";
import { asset, go, link, showingProgress, trouble } from "./frame.js";
import { homePage } from "./home/home.js";
import { settleLanguage } from "./language.js";
import { keepUp } from "./me/mine.js";
import { invitePage, watchPage } from "./room/door.js";
import { doubleTap } from "./room/state.js";
import { deliverUnsent } from "./room/table.js";
import { t } from "./words.js";

/** @type {Promise<unknown> | undefined} */
let styled;

/** @param {keyof typeof import("./later.js")} page @returns {(visit: Visit) => Promise<void>} */
const later = (page) => async (visit) => {
  styled ??= new Promise((onload) => {
    document.head.append(h("link", { rel: "stylesheet", href: asset("later.css"), onload }));
  }); // if it fails, the page's guard loads all afresh
  const [pages] = await Promise.all([import("./later.js").catch(() => null), styled]);
  if (pages) return pages[page](visit);
  // A browser doesn't ask twice for a module that failed, and after an upgrade it is gone. So the page loads afresh,
  // once it is sure that the server is there.
  await api("server");
  await new Promise((waited) => setTimeout(waited, 1500));
  if (!visit.signal.aborted) location.reload();
};

/** @type {[RegExp, (visit: Visit) => Promise<void>][]} */
const routes = [
  [/^$/, homePage],
  [/^r\/([^/]+)$/, invitePage],
  [/^w\/([^/]+)$/, watchPage],
  [/^tv$/, later("tvPage")],
  [/^g\/([^/]+)$/, later("reviewPage")],
  [/^p\/([^/]+)$/, later("profilePage")],
  [/^d\/([^/]+)$/, later("deckPage")],
  [/^d\/([^/]+)\/edit$/, later("editDeckPage")],
  [/^d\/([^/]+)\/copy$/, later("copyDeckPage")],
  [/^c\/([^/]+)$/, later("pupilPage")],
  [/^c\/([^/]+)\/teacher$/, later("teacherPage")],
  [/^c\/([^/]+)\/screen$/, later("screenPage")],
  [/^(?:d\/([^/]+)\/class|new-class)$/, later("newClassPage")],
  [/^me$/, later("myPage")],
  [/^key$/, later("keyPage")],
  [/^new-deck$/, later("newDeckPage")],
  [/^leaderboards$/, later("leaderboardsPage")],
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
  const { signal } = leaving;
  /** @type {Visit["show"]} */
  const show = (...nodes) => {
    if (signal.aborted) return;
    fill(app, nodes);
    settle(nodes);
    scrollTo(0, 0);
    if (moved) app.querySelector("h1")?.focus();
  };
  const path = location.pathname.slice(root.pathname.length);
  const [pattern, open] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !open) return show(...trouble(t("errors.not_found")));
  try {
    await showingProgress(open({ id: path.match(pattern)?.[1] ?? "", signal, show }));
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const gone = error instanceof Refusal && /not_found|forbidden|damaged/.test(error.code);
    const otherPlayer = refused(error, "forbidden") && link("key", t("key.have"), "button");
    show(...trouble(explain(error), gone ? undefined : () => go(path, true), otherPlayer));
  }
}

// The page names its icon by a relative address, which the browser would read again after each move.
document.querySelector("link[rel=icon]")?.setAttribute("href", asset("icon.svg"));
addEventListener("popstate", route);
addEventListener("click", (event) => {
  const a = event.target instanceof Element && event.target.closest("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!a || event.defaultPrevented || modified || a.download || a.target || !a.href.startsWith(root.href)) return;
  event.preventDefault();
  go(a.href.slice(root.href.length));
});
if (document.documentElement.className !== "old" && settleLanguage())
  route().then(() => Promise.all([deliverUnsent(), keepUp()]));
