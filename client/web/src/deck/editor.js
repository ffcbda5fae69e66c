// The editor: where pairs come from, their table, and a bar from which they are saved.
import { root } from "../api.js";
import { field } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { h, refill } from "../dom.js";
import { confirmFirst, go } from "../frame.js";
import { page, panel } from "../layout.js";
import { t } from "../words.js";
import { pairCards } from "./cards.js";
import { languageFields } from "./languages.js";
import { lists } from "./lists.js";
import { addPhotos, isPicture } from "./photos.js";
import { picker } from "./picker.js";
import { compose } from "./rows.js";
import { saving } from "./saving.js";
import { stepsLine } from "./steps.js";
import { pairsTable } from "./table.js";

/** @param {Visit} visit @param {string} title @param {import("./draft.js").Draft} draft @param {Deck} [latest] version of a deck that is edited */
export function editor({ show, signal }, title, draft, latest) {
  if (signal.aborted) return;
  const name = h("input", { name: "name", dir: "auto", autocomplete: "off", placeholder: t("editor.untitled") });
  name.addEventListener("input", () => draft.step({ name: name.value }, { kind: "name" }));
  /** The id of the row whose cards are shown. */
  let focused = "";
  const list = lists(draft, signal, (row) => table.reveal(row));
  const table = pairsTable(draft, {
    pasted: list.takePasted,
    focused(id) {
      focused = id;
      preview();
    },
  });
  const [spoken, steps] = [languageFields(draft), stepsLine(draft)];
  const photos = picker(
    [icon("plus"), t("editor.addPhotos")],
    { name: "photos", accept: "image/*", multiple: true },
    (files) => addPhotos(draft, files),
  );
  photos.button.className = "primary";
  const [cards, count] = [h("ul", { class: "faces", "aria-label": t("editor.preview") }), h("p", { class: "count" })];
  let made = compose([]);
  const focus = (/** @type {import("./rows.js").Row} */ row) => table.reveal(row)?.fields[0].focus();
  const save = saving(draft, signal, { takeTyped: list.takeTyped, focus }, latest);

  const openAfresh = () => go(location.pathname.slice(root.pathname.length) + location.search, true);
  function startAgain() {
    draft.discard();
    openAfresh();
  }
  const discard = h(
    "button",
    { onclick: () => confirmFirst(t("editor.discardAsk"), t("editor.discard"), startAgain) },
    t("editor.discard"),
  );

  const form = h(
    "fieldset",
    { class: "editor" },
    h("div", { class: "panel" }, field(t("editor.name"), name), photos.elements, list.elements),
    h(
      "div",
      { class: "stack" },
      panel(t("editor.cards"), table.elements),
      panel(t("editor.speech"), spoken.elements),
      discard,
    ),
    h("div", { class: "saving" }, steps.elements, save.alert, cards, count, save.button),
  );

  function preview() {
    const row = draft.work.rows.find(({ id }) => id === focused);
    const pair = (row && made.outcomes.get(row)?.pair) || made.deck.pairs[0];
    const deck = { ...made.deck, pairs: pair ? [pair] : [], languages: draft.work.languages };
    refill(cards, deck, () => pairCards(deck));
  }

  function render() {
    const { work, photos } = draft;
    made = compose(work.rows, draft.lost);
    table.render(made);
    list.render();
    spoken.render();
    for (const part of [steps, save]) part.render(photos.all > 0 || list.busy());
    form.disabled = save.underWay();
    preview();
    if (name.value !== work.name) name.value = work.name;
    const marked = made.marked.length;
    refill(count, [made.deck.pairs.length, marked, photos.done, photos.all], () => [
      h("b", {}, t("deck.pairs", { count: made.deck.pairs.length })),
      h(
        "small",
        {},
        photos.all > 0
          ? t("editor.adding", { n: photos.done + 1, all: photos.all })
          : marked > 0 && t("editor.marked", { count: marked }),
      ),
    ]);
    discard.hidden = !draft.begun || photos.all > 0;
  }

  /** @param {DragEvent} event */
  function drop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    if (form.disabled) return;
    if (files.some(isPicture)) addPhotos(draft, files.filter(isPicture));
    list.takeFiles(files.filter((file) => !isPicture(file)));
  }
  /** A page that was asleep has heard of no change. @param {Partial<StorageEvent>} event */
  function followOtherTab({ key }) {
    if (key !== undefined && !key?.endsWith(draft.key)) return;
    if (draft.reread()) render();
    else if (draft.begun) openAfresh(); // it has been saved there, or thrown away
  }
  /** @param {DragEvent} event */
  const allowDrop = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  const listeners = {
    drop,
    dragover: allowDrop,
    keydown: steps.onkeydown,
    storage: followOtherTab,
    pageshow: followOtherTab,
  };
  for (const [kind, listener] of Object.entries(listeners)) {
    addEventListener(kind, /** @type {() => void} */ (listener));
    signal.addEventListener("abort", () => removeEventListener(kind, /** @type {() => void} */ (listener)));
  }

  draft.changed = () => signal.aborted || render();
  render();
  show(...page(title, h("p", { class: "lead" }, latest ? t("editor.editHow") : t("editor.how")), save.conflict, form));
  save.resume();
}
