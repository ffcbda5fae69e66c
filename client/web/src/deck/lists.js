// Adds lists to a draft: pasted, typed or in a file. Each is one step. It can be read another way for as long as its rows
// are as they came, and after that the table alone has it.
import { explain, Refusal } from "../api.js";
import { field } from "../design/fields.js";
import { h, refill } from "../dom.js";
import { asMe } from "../identity.js";
import { sentences, t } from "../words.js";
import { addReading, cellsOf, rowsOfList, standing } from "./changes.js";
import { noteOf } from "./notes.js";
import { picker } from "./picker.js";
import { readingChoices } from "./reading.js";
import { isBlank, limits } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./reading.js").Asked} Asked */

/**
 * @typedef {object} Source
 * @property {Blob} body
 * @property {string} [file] its name
 * @property {string} [text] if it is no file
 * @property {{asked: Asked, list: ReadList, taken: Row[]}[]} readings those that have been in the table, the latest first
 * @property {{asked: Asked, error: string}} [failed] the last that was asked for, if it did
 */

/** A file is read only far enough for the server to say that it is too large. */
const mostBytes = (1 << 20) + 1;

const pairsIn = (/** @type {Row[]} */ rows) => rows.filter((row) => !row.leftOut && !isBlank(row)).length;

/** @param {import("./draft.js").Draft} draft @param {AbortSignal} signal @param {(row: Row) => void} reveal */
export function lists(draft, signal, reveal) {
  const items = h("textarea", {
    name: "items",
    rows: 4,
    dir: "auto",
    placeholder: t("deck.example"),
    spellcheck: "false",
  });
  const adder = h("button", { onclick: () => waiting === 0 && takeTyped() }, t("editor.addList"));
  const file = picker(t("deck.file"), { name: "file", multiple: true }, takeFiles);
  const choices = readingChoices((asked) => latest && read(latest, asked));
  const [verdict, choosing] = [h("div", { role: "status" }), h("div", { class: "stack" }, choices.elements)];
  /** @type {Source | undefined} */
  let latest;
  /** @type {unknown} */
  let shown;
  let [queue, waiting, arriving] = [Promise.resolve(), 0, 0];

  /** @param {Source} source @param {Asked} asked @param {ReadList} list */
  function take(source, asked, list) {
    const change = addReading(draft.work.rows, source.readings, rowsOfList(list, source.text));
    if (!change) return;
    const { rows, taken } = change;
    if (pairsIn(rows) > limits.pairs)
      throw new Refusal("too_many", t("problems.too_many_pairs", { most: limits.pairs }));
    source.readings.unshift({ asked, list, taken });
    const first = source.readings.length === 1;
    if (first && source.text && draft.typed.startsWith(source.text))
      draft.typed = draft.typed.slice(source.text.length);
    const there = list.pairs.length - pairsIn(taken);
    const added = t("editor.added", { pairs: t("deck.pairs", { count: pairsIn(taken) }) });
    const said = sentences(added, there > 0 && t("editor.there", { n: there }));
    draft.step({ rows, name: draft.work.name || (list.title ?? "") }, { said });
    if (taken.length > 0) reveal(taken[0]);
  }

  /** Lists are added in the order in which they were given. @param {Source} source @param {Asked} [asked] */
  function read(source, asked = {}) {
    waiting++;
    draft.changed();
    queue = queue.then(async () => {
      try {
        const query = new URLSearchParams({ ...asked, part: "true" });
        const list = await asMe(`decks/preview?${query}`, { body: source.body });
        if (!signal.aborted) take(source, asked, list);
        source.failed = undefined;
      } catch (error) {
        const notes = /** @type {Reason[]} */ ((error instanceof Refusal && error.reason?.params?.notes) || []);
        source.failed = { asked, error: sentences(explain(error), ...notes.map((note) => noteOf(note))) };
        if (source.file && waiting > 1)
          draft.fail(sentences(t("editor.failed", { file: source.file }), explain(error)));
        if (source.text && source.readings.length === 0 && !draft.typed.trim()) draft.typed = source.text;
      }
      latest = source;
      waiting--;
      draft.changed();
      if (source.failed || source.readings.length === 1) verdict.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string} text */
  const takeText = (text) => read({ body: new Blob([text]), text, readings: [] });
  const takeTyped = () => takeText(draft.typed);

  /** Each is copied, as a browser won't send a file that has changed since it was chosen. @param {File[]} files */
  async function takeFiles(files) {
    for (const chosen of files) {
      const bytes = await chosen
        .slice(0, mostBytes)
        .arrayBuffer()
        .catch(() => null);
      if (bytes) read({ body: new Blob([bytes]), file: chosen.name, readings: [] });
      else draft.fail(sentences(t("editor.failed", { file: chosen.name }), t("deck.unreadable")));
    }
  }

  // Lines that come all at once are added at once. Those that are typed wait for the button.
  items.addEventListener("input", (event) => {
    const lines = (/** @type {string} */ text) => cellsOf(text).filter((line) => line.trim()).length;
    const before = /Paste|Drop/.test(/** @type {InputEvent} */ (event).inputType) ? 0 : lines(draft.typed);
    draft.typed = items.value;
    draft.keep();
    if (arriving) return;
    arriving = setTimeout(() => {
      arriving = 0;
      if (lines(draft.typed) > before + 1) takeTyped();
    });
  });

  function render() {
    if (items.value !== draft.typed) items.value = draft.typed;
    adder.hidden = !draft.typed.trim();
    const reading = latest && standing(draft.work.rows, latest.readings);
    const open = Boolean(reading) || latest?.readings.length === 0;
    const failed = open ? latest?.failed : undefined;
    const { reasons = [], notes = [] } = reading?.list ?? {};
    const told = failed ? [] : reasons.map((reason, i) => noteOf(reason, notes[i]));
    refill(verdict, [open, latest?.file, failed?.error, told], () => [
      open && latest?.file && h("p", { class: "quiet" }, t("deck.fromFile", { name: latest.file })),
      failed && h("p", { class: "alert" }, failed.error),
      told.map((note) => h("p", { class: "notice" }, note)),
    ]);
    choosing.hidden = !open;
    if (shown !== (failed ?? reading))
      choices.show(reading?.list ?? {}, (failed ?? reading)?.asked ?? {}, Boolean(latest?.file));
    shown = failed ?? reading;
  }

  return {
    elements: [field(t("deck.items"), items), adder, file.elements, verdict, choosing],
    render,
    takeFiles,
    takeText,
    takeTyped,
    busy: () => waiting > 0,
  };
}
