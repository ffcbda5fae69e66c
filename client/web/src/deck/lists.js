// The list that a draft's rows are read from: pasted or in a file, with the choices that put a misreading right.
import { explain, Refusal, refused } from "../api.js";
import { field } from "../design/fields.js";
import { fill, h } from "../dom.js";
import { asMe } from "../identity.js";
import { sentences, t } from "../words.js";
import { noSource } from "./draft.js";
import { noteOf } from "./notes.js";
import { picker } from "./picker.js";
import { readingChoices } from "./reading.js";
import { merge } from "./rows.js";

/** A file is read only far enough for the server to say that it is too large. */
const mostBytes = (1 << 20) + 1;

/** @param {import("./draft.js").Draft} draft @param {AbortSignal} signal */
export function listSource(draft, signal) {
  const items = h("textarea", {
    name: "items",
    rows: 4,
    dir: "auto",
    placeholder: t("deck.example"),
    spellcheck: "false",
  });
  const file = picker(t("deck.file"), { name: "file" }, ([chosen]) => takeFile(chosen));
  const choices = readingChoices(() => changed(0));
  const verdict = h("div", { role: "status" });
  const another = h("button", { onclick: startAnother }, t("deck.another"));
  const reading = h("div", { class: "stack" }, verdict, choices.element, another);
  const source = () => draft.work.source;
  let asked = 0;
  let typing = 0;
  signal.addEventListener("abort", () => asked++);

  /** @param {string} [error] */
  function tell(error) {
    const { file, text, read } = source();
    reading.hidden = !file && !text.trim() && !error;
    another.hidden = !read;
    const notes = read?.reasons?.map((reason, i) => h("p", { class: "notice" }, noteOf(reason, read.notes?.[i])));
    fill(
      verdict,
      file && h("p", { class: "quiet" }, t("deck.fromFile", { name: file })),
      error ? h("p", { class: "alert" }, error) : notes,
    );
  }

  /** @param {boolean} reveal whether the result may be scrolled to, as nobody is typing */
  async function read(reveal) {
    if (signal.aborted) return;
    const mine = ++asked;
    const { file, text, removed } = source();
    const body = new Blob([file ? Uint8Array.from(draft.file, (byte) => byte.charCodeAt(0)) : text]);
    const empty = !file && !text.trim();
    /** @type {ReadList | Error | null} */
    const answer = empty ? null : await asMe(`decks/preview?${choices.query()}`, { body }).catch((error) => error);
    if (mine !== asked) return;
    const list = answer instanceof Error ? null : answer;
    if (!["unavailable", "rate_limited", "bad_token"].some((code) => refused(answer, code))) {
      draft.work.rows = merge(draft.work.rows, removed, list ?? { pairs: [] });
    }
    const reason = answer instanceof Refusal ? answer.reason : undefined;
    if (list) choices.show(list);
    else if (/column|share/.test(reason?.code ?? "")) choices.offerAnyColumns();
    Object.assign(source(), {
      unread: false,
      read: list && { ...list, pairs: [], leftOut: [] },
      chosen: choices.chosen(),
    });
    const notes = /** @type {Reason[]} */ (reason?.params?.notes ?? []).map((note) => noteOf(note));
    tell(answer && !list ? sentences(explain(answer), ...notes) : "");
    draft.keep(true);
    if (reveal) verdict.scrollIntoView({ block: "center" });
  }

  /** @param {number} wait ms @param {boolean} [reveal] */
  function changed(wait, reveal = false) {
    asked++;
    Object.assign(source(), { unread: true, chosen: choices.chosen() });
    draft.keep();
    clearTimeout(typing);
    typing = setTimeout(read, wait, reveal);
  }

  /** The draft has a copy, as a browser won't send a file that has changed since it was chosen. @param {File} chosen */
  async function takeFile(chosen) {
    const bytes = await chosen
      .slice(0, mostBytes)
      .arrayBuffer()
      .catch(() => null);
    if (!bytes) return tell(t("deck.unreadable"));
    if (source().text.trim()) startAnother(); // what was typed is nowhere else
    draft.file = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
    draft.work.source = { ...noSource(), file: chosen.name };
    choices.reset(true);
    changed(0, true);
  }

  /** The rows become the draft's own, and no longer follow the list. */
  function startAnother() {
    asked++;
    for (const row of draft.work.rows) delete row.from;
    [draft.work.source, draft.file] = [noSource(), ""];
    restore();
    draft.keep();
  }

  /** @param {string} text @param {boolean} pasted */
  function takeText(text, pasted) {
    const typed = source().text;
    const replaced = !text.startsWith(typed.slice(0, 8)) && !text.endsWith(typed.slice(-8)); // an edit keeps an end
    if (source().file || replaced) {
      [draft.work.source, draft.file] = [noSource(), ""];
      choices.reset(false);
    }
    source().text = text;
    changed(pasted ? 0 : 400, pasted);
  }
  items.addEventListener("input", (event) => {
    takeText(items.value, event instanceof InputEvent && event.inputType === "insertFromPaste");
  });

  /** Shows the draft's list as it was left. */
  function restore() {
    const { text, file, chosen, read: last } = source();
    items.value = text;
    choices.reset(Boolean(file));
    if (last) choices.show(last);
    if (chosen) choices.restore(chosen);
    tell();
  }

  restore();
  if (source().unread || (!source().read && !reading.hidden)) changed(0);
  return {
    elements: [field(t("deck.items"), items), file.elements, reading],
    restore,
    takeFile,
    /** Adds the lines that were pasted into the table. @param {string} text */
    paste(text) {
      startAnother();
      items.value = text;
      takeText(text, false);
    },
  };
}
