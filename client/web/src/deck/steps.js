// What the editor's last step did or failed to do, and the buttons that go back and forth. They stay in sight.
import { h, refill, setText } from "../dom.js";
import { t } from "../words.js";
import { redo, undo } from "./history.js";

/** @param {import("./draft.js").Draft} draft */
export function stepsLine(draft) {
  const said = h("span", { role: "status" });
  /** @type {HTMLButtonElement} */
  const back = h("button", { onclick: () => move(undo, t("editor.undone"), back, forth) }, t("editor.undo"));
  /** @type {HTMLButtonElement} */
  const forth = h("button", { onclick: () => move(redo, "", forth, back) }, t("editor.redo"));
  const line = h("div", { class: "undo" }, back, forth, said);
  const failures = h("div", { class: "failures", role: "status" });

  /** @param {typeof undo} way @param {string} words @param {HTMLButtonElement} pressed @param {HTMLButtonElement} other */
  function move(way, words, pressed, other) {
    const focused = pressed === document.activeElement;
    draft.move(way, words);
    if (pressed.disabled && focused) other.focus();
  }

  function close() {
    draft.failures = [];
    draft.changed();
  }

  return {
    elements: [failures, line],
    /** A field that has words keeps the keys for its own. @param {KeyboardEvent} event */
    onkeydown(event) {
      const field = /** @type {HTMLInputElement} */ (event.target);
      const own = /^(text|textarea)$/.test(field.type) && field.value;
      const asked = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (own || !asked || document.querySelector("dialog")) return;
      event.preventDefault();
      (event.shiftKey ? forth : back).click();
    },
    /** @param {boolean} busy whether something is still being added, which would land on the step before */
    render(busy) {
      const { past, future } = draft.history;
      setText(said, draft.last.said);
      back.disabled = busy || past.length === 0;
      forth.disabled = busy || future.length === 0;
      forth.hidden = future.length === 0;
      line.classList.toggle("unused", past.length + future.length === 0);
      refill(failures, draft.failures, () => [
        draft.failures.map((failure) => h("p", { class: "alert" }, failure)),
        draft.failures.length > 0 && h("button", { onclick: close }, t("common.close")),
      ]);
    },
  };
}
