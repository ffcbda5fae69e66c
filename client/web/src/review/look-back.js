// Opens a review over its room, so that the reader keeps their seat. Back closes it, and doesn't leave the room.
import { h } from "../dom.js";
import { sheet } from "../frame.js";
import { t } from "../words.js";
import { reviewOf } from "./review.js";

/** @param {string} game @param {Element} news of the room @param {AbortController} reading closes it, and is aborted when it has closed */
export async function lookBack(game, news, reading) {
  const review = await reviewOf(game, reading.signal, false);
  if (!review) return;
  const close = h("button", { onclick: () => dialog.close() }, t("common.close"));
  const dialog = sheet(t("review.title"), h("div", { class: "meanwhile" }, news, close), review);
  dialog.classList.add("wide");

  let moved = false;
  history.pushState(history.state, "");
  function onmove() {
    moved = true;
    dialog.close();
  }
  addEventListener("popstate", onmove, { once: true });
  reading.signal.addEventListener("abort", () => dialog.close());
  dialog.addEventListener(
    "close",
    () => {
      if (!moved) history.back();
      reading.abort();
    },
    { once: true },
  );
}
