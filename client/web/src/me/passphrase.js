// Asks for the passphrase of a server that has one.
import { api, explain } from "../api.js";
import { field } from "../design/fields.js";
import { h, setText } from "../dom.js";
import { sheet } from "../frame.js";
import { t } from "../words.js";

/** @type {Promise<boolean> | undefined} */
let asking;

/** Calls that need it meanwhile share the question. @param {Identity} player @returns {Promise<boolean>} whether it was given */
export function askPassphrase({ token }) {
  const busy = /** @type {HTMLElement} */ (document.getElementById("busy"));
  asking ??= new Promise((answered) => {
    const input = h("input", {
      name: "passphrase",
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    });
    const alert = h("p", { class: "alert", role: "alert" });
    const over = new AbortController();
    /** @param {boolean} given */
    function end(given) {
      over.abort();
      [asking, busy.hidden] = [undefined, false];
      dialog.close();
      answered(given);
    }
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      api("me/passphrase", { body: { passphrase: input.value }, token }).then(
        () => end(true),
        (error) => setText(alert, explain(error)),
      );
    }
    const button = h("button", { class: "primary" }, t("class.resume"));
    const form = h(
      "form",
      { onsubmit },
      h("p", {}, t("passphrase.how")),
      field(t("passphrase.title"), input),
      button,
      alert,
    );
    const dialog = sheet(t("passphrase.title"), form);
    dialog.addEventListener("close", () => end(false), { signal: over.signal });
    addEventListener("popstate", () => end(false), { signal: over.signal });
    busy.hidden = true; // it is the visitor who is waited for
  });
  return asking;
}
