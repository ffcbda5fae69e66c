// The switch between languages. A page is served in one, so another takes a new load.
import { href } from "./api.js";
import { options } from "./design/fields.js";
import { icon } from "./design/icons.js";
import { h } from "./dom.js";
import { thisTab } from "./storage.js";
import { language, t } from "./words.js";

export const languages = (document.documentElement.dataset.languages ?? "en").split(" ");

/** Loads this page again. @param {string} tag or "" for the browser's own */
function loadIn(tag) {
  const address = new URL(location.href);
  address.searchParams.set("lang", tag);
  location.replace(address);
}

/**
 * A language that the address names lasts for this tab, and leaves the address, so that a link which is copied from there
 * opens in its reader's own. @returns {boolean} false if the page is loading again
 */
export function settleLanguage() {
  const address = new URL(location.href);
  const [named, wanted] = [address.searchParams.get("lang"), thisTab.get("lang")];
  if (named === null && wanted && wanted !== language) {
    loadIn(wanted);
    return false;
  }
  if (named === null) return true;
  thisTab.set("lang", named ? language : null);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  return true;
}

/** Each language is named in itself, for somebody who can't read this one. */
export function languageSwitch() {
  const own = (/** @type {string} */ tag) =>
    new Intl.DisplayNames(tag, { type: "language" }).of(tag.split("-")[0]) ?? tag;
  const choices = languages.map((tag) => h("option", { value: tag, lang: tag, selected: tag === language }, own(tag)));
  async function onchange() {
    await fetch(href("language"), { method: "POST", body: list.value }).catch(() => {}); // then it lasts for this tab
    loadIn(list.value);
  }
  const auto = options([["", t("common.deviceLanguage")]]);
  /** @type {HTMLSelectElement} */
  const list = h("select", { name: "lang", "aria-label": t("common.language"), onchange }, choices, auto);
  return h("label", { class: "language" }, icon("anyone"), list);
}
