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
    draft.move(way, words);
    if (pressed.hidden || pressed.disabled) other.focus();
  }

  function close() {
    draft.failures = [];
    draft.changed();
  }

  return {
    elements: [failures, line],
    render() {
      const { past, future } = draft.history;
      setText(said, draft.last.said);
      back.disabled = past.length === 0;
      forth.hidden = future.length === 0;
      line.classList.toggle("unused", back.disabled && forth.hidden);
      refill(failures, draft.failures, () => [
        draft.failures.map((failure) => h("p", { class: "alert" }, failure)),
        draft.failures.length > 0 && h("button", { onclick: close }, t("common.close")),
      ]);
    },
  };
}
