// Paste a list or choose a file, see how it was read, and only then save it.
import { explain } from "../api.js";
import { checkbox, field, select } from "../design/fields.js";
import { fill, h } from "../dom.js";
import { attempts, columns, go, page, panel } from "../frame.js";
import { asMe } from "../identity.js";
import { words } from "../words.js";
import { pairTable } from "./deck.js";

const say = words.deck;

/** @param {Visit} visit */
export async function newDeckPage({ show }) {
  const name = h("input", { name: "name", dir: "auto", autocomplete: "off" });
  const items = h("textarea", { name: "items", rows: 8, dir: "auto", placeholder: say.example, spellcheck: "false" });
  const file = h("input", { type: "file", name: "file" });
  const { input: heading, field: headingField } = checkbox("heading", say.heading);
  const separator = select("separator", say.separator, Object.entries(say.separators));
  const [verdict, pairs] = [h("div", { role: "status" }), h("div")];
  const { alert, attempt } = attempts();
  /** Whether the visitor has set the heading's switch. Until then it shows what the server guessed. */
  let decided = false;
  let asked = 0;
  let typing = 0;

  /** @param {string} route @returns {Promise<ReadList>} */
  function send(route) {
    const query = new URLSearchParams({ name: name.value, separator: separator.input.value });
    if (decided) query.set("heading", String(heading.checked));
    return asMe(`${route}?${query}`, { body: file.files?.[0] ?? new Blob([items.value]) });
  }

  async function read() {
    const mine = ++asked;
    preview.hidden = !file.files?.length && !items.value.trim();
    if (preview.hidden) return;
    const answer = await send("decks/preview").catch(explain);
    if (mine !== asked) return;
    if (typeof answer === "string") {
      fill(verdict, h("p", { class: "alert" }, answer));
      fill(pairs);
      return;
    }
    heading.checked = answer.heading;
    name.placeholder = answer.name;
    save.disabled = false;
    fill(
      verdict,
      h("p", {}, h("b", {}, say.pairs(answer.pairs.length))),
      answer.notes.map((note) => h("p", { class: "notice" }, note)),
    );
    fill(pairs, pairTable(answer.pairs));
  }

  /** Nothing can be saved that hasn't been shown. @param {number} wait ms */
  function changed(wait) {
    asked++;
    save.disabled = true;
    clearTimeout(typing);
    typing = setTimeout(read, wait);
  }
  items.addEventListener("input", () => {
    file.value = "";
    changed(400);
  });
  file.addEventListener("change", () => {
    items.value = "";
    decided = false;
    changed(0);
  });
  heading.addEventListener("change", () => {
    decided = true;
    changed(0);
  });
  separator.input.addEventListener("change", () => changed(0));

  const onclick = attempt(async () => {
    const deck = await send("decks");
    go(`d/${deck.id}`);
  });
  const save = h("button", { class: "primary big", disabled: true, onclick }, say.save);
  const preview = panel(say.preview, headingField, separator.field, verdict, pairs, save, alert);
  preview.hidden = true;

  const form = h("div", { class: "panel" }, field(say.name, name), field(say.items, items), field(say.file, file));
  show(...page(say.title, h("p", { class: "lead" }, say.how), columns([form], [preview])));
}
