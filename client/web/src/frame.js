// What pages share: their frame, moving between them, and telling of trouble.

import { explain, framed, href, root } from "./api.js";
import { wordmark } from "./design/icons.js";
import { mascot } from "./design/mascot.js";
import { h, setText } from "./dom.js";
import { languageSwitch } from "./language.js";
import { blocked, fallback } from "./storage.js";
import { settle } from "./taps.js";
import { wayBack } from "./way-back.js";
import { t } from "./words.js";

/** @param {string} path within the site @param {boolean} [replace] whether Back skips the page being left */
export function go(path, replace) {
  history[replace ? "replaceState" : "pushState"](fallback, "", href(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Has a home screen's icon open this page, if it lasts. @param {Room} [room] is on it: one that isn't kept soon goes */
export function pointIcon(room) {
  let path = location.pathname.slice(root.pathname.length);
  if (room && /^[rw]\//.test(path) && !room.kept) path = room.class ? `c/${room.class}` : "";
  const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
  const wanted = href(`manifest.webmanifest?from=${path}`);
  if (manifest.getAttribute("href") !== wanted) manifest.href = wanted;
}

/** @param {string} path @param {Child} label @param {string} [look] its class */
export const link = (path, label, look) => h("a", { href: href(path), class: look }, label);

/** @param {string} href @param {string} label @param {string} [look] */
export const newTab = (href, label, look) => h("a", { href, class: look, target: "_blank", rel: "noopener" }, label);

export function footer() {
  const { imprint, privacy } = document.documentElement.dataset;
  return h(
    "footer",
    {},
    languageSwitch(),
    imprint && newTab(imprint, t("common.imprint")),
    privacy && newTab(privacy, t("common.privacy")),
  );
}

/** @param {string} file among the assets */
export const asset = (file) => new URL(file, import.meta.url).href;

export const logo = () =>
  h(
    "a",
    { href: href(""), class: "logo", "aria-label": "flipside" },
    h("img", { src: asset("icon.svg"), alt: "" }),
    wordmark(),
  );

/** @param {string} title */
export function heading(title) {
  document.title = `${title} · flipside`;
  return h("h1", { tabindex: -1, dir: "auto" }, title);
}

/** A page that asks one thing. @param {Child} scene @param {string} title @param {Child[]} content */
export const doorway = (scene, title, ...content) => [
  h("header", { class: "bar" }, logo(), wayBack()),
  h(
    "main",
    { class: "page doorway" },
    h("div", { class: "scene" }, scene),
    h("div", { class: "stack" }, heading(title), content),
  ),
  footer(),
];

/** A plain sentence, and a way forward. @param {string} sentence @param {() => void} [retry] @param {Child} [other] way */
export function trouble(sentence, retry, other) {
  const again = retry && h("button", { class: "primary", onclick: retry }, t("trouble.retry"));
  const home = link("", t("trouble.home"), retry ? "button" : "button primary");
  const ways = h("div", { class: "row" }, again, other, home);
  return doorway(mascot("puzzled"), t("trouble.title"), h("p", { class: "lead" }, sentence), ways);
}

export const storageNotice = () => blocked && !framed && h("p", { class: "notice" }, t("trouble.storage"));

let underWay = 0;

/**
 * Shows at once that a tap was taken, and says so in words if the server is slow to answer.
 * @template Result
 * @param {Promise<Result>} work @returns {Promise<Result>}
 */
export async function showingProgress(work) {
  const line = /** @type {HTMLElement} */ (document.getElementById("busy"));
  const timer = setTimeout(() => setText(line, t("trouble.slow")), 1000);
  underWay++;
  line.className = "on";
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    underWay--;
    if (underWay === 0) {
      line.className = "";
      setText(line, "");
    }
  }
}

/** Says how far it has got, once the visitor has been told that they are waiting. @param {string} sentence */
export function tellProgress(sentence) {
  const line = document.getElementById("busy");
  if (line?.textContent) setText(line, sentence);
}

/**
 * Returns a place for an error, and a wrapper for handlers that call the server. None runs while the page waits for
 * anything, the next page included, so that a double tap opens one room.
 */
export function attempts() {
  const alert = h("p", { class: "alert", role: "alert" });
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (underWay > 0) return;
    setText(alert, "");
    try {
      await showingProgress(work());
    } catch (error) {
      setText(alert, explain(error));
      alert.scrollIntoView({ block: "nearest" });
    }
  };
  return { alert, attempt };
}

/** Opens a modal sheet, which gives the focus back as it closes. @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  const close = h("button", { onclick: () => dialog.close() }, t("common.close"));
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", {}, title),
    content,
    close,
  );
  const app = document.getElementById("app");
  if (typeof dialog.showModal === "function") {
    app?.append(dialog);
    dialog.showModal();
  } else {
    app?.append(standIn(dialog));
    close.focus({ preventScroll: true });
  }
  return dialog;
}

/** Makes a dialog work in Safari before 15.4, which knows none. @param {HTMLDialogElement} dialog */
function standIn(dialog) {
  const opener = document.activeElement;
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && dialog.close();
  const backdrop = h("div", { class: "backdrop", onkeydown }, dialog);
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" }))
    dialog.setAttribute(name, value);
  dialog.close = () => {
    backdrop.remove();
    dialog.dispatchEvent(new Event("close"));
    if (opener instanceof HTMLElement) opener.focus();
  };
  return backdrop;
}

/**
 * Asks before something that can't be undone.
 * @param {string} question @param {string} yes @param {() => void} act @param {Child} [cost] what it would mean
 */
export function confirmFirst(question, yes, act, cost) {
  const confirm = h("button", { class: "danger", onclick: () => dialog.close() }, yes);
  confirm.addEventListener("click", act);
  /** @type {HTMLDialogElement} */
  const dialog = settle(sheet(question, typeof cost === "string" ? h("p", {}, cost) : cost, confirm));
  /** @type {HTMLElement} */ (dialog.lastElementChild).focus();
}
