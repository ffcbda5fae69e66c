// Adds lists to a draft: pasted, typed or in a file. Each is one step. It can be read another way for as long as its rows
// are as they came, and after that the table alone has it.
import { explain, Refusal } from "../api.js";
import { field } from "../design/fields.js";
import { h, refill } from "../dom.js";
import { asMe } from "../identity.js";
import { sentences, t } from "../words.js";
import { addReading, cellsOf, pasteDown, rowsOfList, standing } from "./changes.js";
import { noteOf } from "./notes.js";
import { picker } from "./picker.js";
import { readingChoices } from "./reading.js";
import { isEmpty, limits, newRow, pairsIn } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./reading.js").Asked} Asked */

/**
 * @typedef {object} Source
 * @property {Blob} body
 * @property {string} [file] its name
 * @property {string} [text] if it is no file
 * @property {Row[]} [column] the text's lines as they stand, if it was pasted into the table
 * @property {{asked: Asked, list?: ReadList, taken: Row[]}[]} readings those that have been in the table, the latest first
 * @property {{asked: Asked, error: string}} [failed] the last that was asked for, if it did
 */

/** A file is read only far enough for the server to say that it is too large. */
const mostBytes = (1 << 20) + 1;

/** @param {import("./draft.js").Draft} draft @param {AbortSignal} signal @param {(row: Row) => void} reveal */
export function lists(draft, signal, reveal) {
  const items = h("textarea", {
    name: "items",
    rows: 4,
    dir: "auto",
    placeholder: t("deck.example"),
    spellcheck: "false",
  });
  const adder = h("button", { onclick: () => (draft.typed.trim() ? takeTyped() : items.focus()) }, t("editor.addList"));
  const file = picker(t("deck.file"), { name: "file", multiple: true }, takeFiles);
  const choices = readingChoices((asked) => latest && read(latest, asked));
  const [verdict, choosing] = [h("div", { role: "status" }), h("div", { class: "stack" }, choices.elements)];
  /** @type {Source | undefined} */
  let latest;
  /** @type {unknown} */
  let shown;
  let [queue, waiting, arriving] = [Promise.resolve(), 0, 0];

  /** @param {Source} source @param {Row[]} read @param {Asked} [asked] @param {ReadList} [list] */
  function take(source, read, asked = {}, list = undefined) {
    const before = standing(draft.work.rows, source.readings);
    const change = addReading(draft.work.rows, source.readings, read);
    if (!change) return;
    const { rows, taken } = change;
    if (pairsIn(rows) > limits.pairs)
      throw new Refusal("too_many", t("problems.too_many_pairs", { most: limits.pairs }));
    source.readings.unshift({ asked, list, taken });
    const there = pairsIn(read) - pairsIn(taken);
    const said = sentences(
      t("editor.added", { pairs: t("deck.pairs", { count: pairsIn(taken) }) }),
      there > 0 && t("editor.there", { n: there }),
      before?.list && t("editor.replaced", { n: pairsIn(before.taken) }),
    );
    // A column and the server's first reading of it are one step.
    const kind = source.column && !before?.list ? `column ${source.column[0].id}` : "";
    draft.step({ rows, name: draft.work.name || (list?.title ?? "") }, { said, kind });
    if (taken.length > 0) reveal(taken[0]);
  }

  /** Lists are added in the order in which they were given. @param {Source} source @param {Asked} [asked] */
  function read(source, asked = {}) {
    const { text = "", file, readings } = source;
    const unread = readings.length === 0 ? text : "";
    const tell = () => (unread ? draft.keep() : draft.changed());
    if (unread) {
      draft.unread.push(unread);
      draft.typed = draft.typed.replace(unread, "");
    }
    waiting++;
    tell();
    queue = queue.then(async () => {
      const query = new URLSearchParams({ ...asked, part: "true" });
      /** @type {ReadList | Error} */
      const list = await asMe(`decks/preview?${query}`, { body: source.body }).catch((error) => error);
      if (signal.aborted) return;
      try {
        if (list instanceof Error) throw list;
        take(source, rowsOfList(list, text), asked, list);
        source.failed = undefined;
      } catch (error) {
        const notes = /** @type {Reason[]} */ ((error instanceof Refusal && error.reason?.params?.notes) || []);
        source.failed = { asked, error: sentences(explain(error), ...notes.map((note) => noteOf(note))) };
        if (file && waiting > 1) draft.fail(sentences(t("editor.failed", { file }), explain(error)));
        if (unread) draft.giveBack(unread);
      }
      latest = source;
      waiting--;
      draft.unread = draft.unread.filter((other) => other !== unread);
      tell();
      if (!source.column && (source.failed || readings.length === 1)) verdict.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string} text @returns {Source} */
  const sourceOf = (text) => ({ body: new Blob([text]), text, readings: [] });
  const takeTyped = () => read(sourceOf(draft.typed));

  /**
   * A column goes beside the other side's. A first one is in the table at once, as it stands, and is then read as a list.
   * @param {string} text @param {import("./photos.js").Place} place
   */
  function takePasted(text, place) {
    const cells = cellsOf(text);
    const { rows } = draft.work;
    if (text.trimEnd().includes("\t") || cells.length > limits.pairs) return read(sourceOf(text));
    if (place.side === 1 || rows.some(({ id, sides }) => id === place.id && !isEmpty(sides[1])))
      return takeBeside(cells, place);
    if (pairsIn(rows) + cells.length > limits.pairs) return read(sourceOf(text));
    const column = cells.map((cell) => newRow([{ text: cell }, { text: "" }]));
    latest = { ...sourceOf(text), column };
    take(latest, column);
    read(latest);
  }

  /** @param {string[]} cells @param {import("./photos.js").Place} place */
  function takeBeside(cells, { id, side }) {
    let { rows } = draft.work;
    const reading = latest && standing(rows, latest.readings);
    if (side === 1 && latest?.column && reading?.taken[0]?.id === id && reading.list?.pairs.some(([a, b]) => a !== b)) {
      // What was split was one column after all, such as "10 - 3".
      rows = addReading(rows, latest.readings, latest.column)?.rows ?? rows;
      id = latest.column[0].id;
    }
    const pasted = pasteDown(rows, id, side, cells);
    const words = new Map(pasted.map((row) => [row.id, row.sides[side].text]));
    const n = rows.filter(
      (row) => !row.leftOut && row.sides[side].text && row.sides[side].text !== words.get(row.id),
    ).length;
    draft.step({ rows: pasted }, { said: n > 0 ? t("editor.replaced", { n }) : "" });
  }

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
  let replacing = false;
  items.addEventListener("paste", () => {
    replacing = items.selectionEnd - items.selectionStart === items.value.length;
  });
  items.addEventListener("input", () => {
    const lines = (/** @type {string} */ text) => cellsOf(text).filter((line) => line.trim()).length;
    const before = replacing ? 0 : lines(draft.typed);
    replacing = false;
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
    takePasted,
    takeTyped,
    busy: () => waiting > 0,
  };
}
