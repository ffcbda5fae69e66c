// Paste a list or choose a file, see how it was read, and only then save it.
import { explain } from "../api.js";
import { field } from "../design/fields.js";
import { fill, h, setText } from "../dom.js";
import { attempts, columns, go, page, panel } from "../frame.js";
import { asMe } from "../identity.js";
import { words } from "../words.js";
import { pairTable } from "./deck.js";
import { readingChoices } from "./reading.js";

const say = words.deck;
/** A file is read only far enough for the server to say that it is too large. */
const mostBytes = (1 << 20) + 1;

/** @param {Visit} visit */
export async function newDeckPage({ show }) {
  const name = h("input", { name: "name", dir: "auto", autocomplete: "off", oninput: () => changed(400) });
  const items = h("textarea", { name: "items", rows: 8, dir: "auto", placeholder: say.example, spellcheck: "false" });
  const picker = h("input", { type: "file", name: "file", onchange: takeFile });
  const source = h("p", { class: "quiet" });
  const choices = readingChoices(() => changed(0));
  const [verdict, pairs] = [h("div", { role: "status" }), h("div")];
  const { alert, attempt } = attempts();
  /** A copy, as a browser won't send a file that has changed since it was chosen. @type {Blob | null} */
  let file = null;
  let typed = "";
  let asked = 0;
  let typing = 0;

  /** @param {string} route @returns {Promise<ReadList>} */
  function send(route) {
    const query = choices.query();
    query.set("name", name.value);
    return asMe(`${route}?${query}`, { body: file ?? new Blob([items.value]) });
  }

  /** @param {boolean} reveal whether the result may be scrolled to, as nobody is typing */
  async function read(reveal) {
    const mine = ++asked;
    preview.hidden = !file && !items.value.trim();
    if (preview.hidden) return;
    const answer = await send("decks/preview").catch(explain);
    if (mine !== asked) return;
    if (typeof answer === "string") {
      fill(verdict, h("p", { class: "alert" }, answer));
      fill(pairs);
      if (/columns/.test(answer)) choices.offerAnyColumns();
    } else {
      choices.show(answer);
      name.placeholder = answer.name;
      save.disabled = false;
      const notes = answer.notes.map((note) => h("p", { class: "notice" }, note));
      fill(verdict, h("p", {}, h("b", {}, say.pairs(answer.pairs.length))), notes);
      fill(pairs, pairTable(answer.pairs));
    }
    if (reveal) verdict.scrollIntoView({ block: "center" });
  }

  /** Nothing can be saved that hasn't been shown. @param {number} wait ms @param {boolean} [reveal] */
  function changed(wait, reveal = false) {
    asked++;
    save.disabled = true;
    setText(alert, "");
    clearTimeout(typing);
    typing = setTimeout(read, wait, reveal);
  }

  async function takeFile() {
    const chosen = picker.files?.[0];
    if (!chosen) return;
    const bytes = await chosen
      .slice(0, mostBytes)
      .arrayBuffer()
      .catch(() => null);
    picker.value = ""; // or choosing it again, once it is mended, would be no change
    setText(source, bytes ? say.fromFile(chosen.name) : say.unreadable);
    if (!bytes) return;
    [file, items.value] = [new Blob([bytes]), ""];
    choices.reset(true);
    changed(0, true);
  }

  items.addEventListener("input", (event) => {
    const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    const replaced = !items.value.startsWith(typed.slice(0, 8)) && !items.value.endsWith(typed.slice(-8)); // an edit keeps an end
    typed = items.value;
    if (file || replaced) choices.reset(false);
    file = null;
    setText(source, "");
    changed(pasted ? 0 : 400, pasted);
  });

  const onclick = attempt(async () => {
    const deck = await send("decks");
    go(`d/${deck.id}`);
  });
  const save = h("button", { class: "primary big", disabled: true, onclick }, say.save);
  const preview = panel(say.preview, choices.element, verdict, pairs, save, alert);
  preview.hidden = true;
  choices.reset(false);

  const form = h(
    "div",
    { class: "panel" },
    field(say.name, name),
    field(say.items, items),
    field(say.file, picker),
    source,
  );
  show(...page(say.title, h("p", { class: "lead" }, say.how), columns([form], [preview])));
}
