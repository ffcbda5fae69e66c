// The name that the visitor plays under.
import { field } from "./design/fields.js";
import { h } from "./dom.js";
import { attempts } from "./frame.js";
import { asMe, begin, friendlyName, learn, me } from "./identity.js";
import { t } from "./words.js";

/** Makes sure that the visitor is registered, and by this name. @param {string} typed */
export async function callMe(typed) {
  const player = me();
  const name = typed.trim() || player?.name || friendlyName();
  if (!player) await begin(name);
  else if (name !== player.name)
    learn({ ...player, name: (await asMe(`players/${player.id}`, { method: "PATCH", body: { name } })).name });
}

/** A name is always filled in, so that playing takes one tap. */
export function nameField(label = t("start.name"), value = me()?.name ?? friendlyName()) {
  const input = h("input", { name: "name", value, dir: "auto", autocomplete: "nickname", spellcheck: "false" });
  input.addEventListener("focus", () => input.select());
  return { input, field: field(label, input) };
}

/** A name and one button. @param {() => unknown} play is called once the visitor is registered by that name @param {string[]} taken names */
export function playForm(play, taken) {
  const name = nameField(undefined, me()?.name ?? friendlyName(taken));
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    await callMe(name.input.value);
    await play();
  });
  return h(
    "form",
    { class: "panel", onsubmit },
    name.field,
    h("button", { class: "primary big" }, t("start.play")),
    alert,
  );
}
