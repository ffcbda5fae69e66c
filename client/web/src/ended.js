// Tells a visitor whose token has ended, and offers the ways on.
import { h } from "./dom.js";
import { attempts, link } from "./frame.js";
import { begin, ended } from "./identity.js";
import { t } from "./words.js";

/** @param {() => void} reopen draws the page afresh */
export function endedNotice(reopen) {
  const why = ended();
  if (!why) return "";
  const { alert, attempt } = attempts();
  const anew = h("button", { onclick: attempt(() => begin().then(reopen)) }, t("me.anew"));
  const ways = h("div", { class: "row" }, link("key", t("key.have"), "button"), anew);
  const notice = h("div", { class: "notice stack" }, h("b", { role: "alert" }, why.message), ways, alert);
  return h("aside", { class: "page" }, notice);
}
