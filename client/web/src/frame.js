// What pages share: their frame, moving between them, and telling of trouble.
import { explain, href } from "./api.js";
import { h, setText } from "./dom.js";
import { blocked, fallback } from "./storage.js";
import { words } from "./words.js";

/** @param {string} path within the site @param {boolean} [replace] whether Back skips the page being left */
export function go(path, replace) {
  history[replace ? "replaceState" : "pushState"](fallback, "", href(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} path @param {Child} label @param {string} [look] its class */
export const link = (path, label, look) => h("a", { href: href(path), class: look }, label);

/** @param {string} file among the assets */
export const asset = (file) => new URL(file, import.meta.url).href;

export const logo = () => link("", [h("img", { src: asset("icon.svg"), alt: "" }), h("span", {}, "flipside")], "logo");

/** @param {string} title @param {Child[]} content */
export function page(title, ...content) {
  document.title = `${title} · flipside`;
  const heading = h("h1", { tabindex: -1, dir: "auto" }, title);
  return [h("header", { class: "bar" }, logo()), h("main", { class: "page" }, heading, content)];
}

/** A section with a heading. @param {string} title @param {Child[]} content */
export const panel = (title, ...content) => h("section", { class: "panel" }, h("h2", {}, title), content);

/** A plain sentence, and a way forward. @param {string} sentence @param {() => void} [retry] */
export function trouble(sentence, retry) {
  const again = retry && h("button", { class: "primary", onclick: retry }, words.trouble.retry);
  const home = link("", words.trouble.home, retry ? "button" : "button primary");
  return page(words.trouble.title, h("p", { class: "lead" }, sentence), h("div", { class: "row" }, again, home));
}

export const storageNotice = () => blocked && h("p", { class: "notice" }, words.trouble.storage);

/**
 * Returns a place for an error, and a wrapper for handlers that call the server. It runs one at a time, so that a
 * double tap opens one room.
 */
export function attempts() {
  const alert = h("p", { class: "alert", role: "alert" });
  let busy = false;
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    setText(alert, "");
    try {
      await work();
    } catch (error) {
      setText(alert, explain(error));
      alert.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  };
  return { alert, attempt };
}

/** Opens a modal sheet, which gives the focus back as it closes. @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  const close = h("button", { onclick: () => dialog.close() }, words.close);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", {}, title),
    content,
    close,
  );
  document.getElementById("app")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something that can't be undone. @param {string} question @param {string} yes @param {() => void} act */
export function confirmFirst(question, yes, act) {
  const confirm = h("button", { class: "danger", onclick: () => dialog.close() }, yes);
  confirm.addEventListener("click", act);
  const dialog = sheet(question, confirm);
  /** @type {HTMLElement} */ (dialog.lastElementChild).focus();
}
