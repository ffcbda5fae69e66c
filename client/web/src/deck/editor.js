// The editor: where pairs come from, their table, and a bar from which they are saved.
import { Refusal, refused, root } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { field } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { h, refill, setText } from "../dom.js";
import { attempts, confirmFirst, go } from "../frame.js";
import { page, panel } from "../layout.js";
import { t } from "../words.js";
import { pairCards } from "./cards.js";
import { merge } from "./changes.js";
import { languageFields } from "./languages.js";
import { fetchLatest } from "./latest.js";
import { lists } from "./lists.js";
import { addPhotos, isPicture } from "./photos.js";
import { picker } from "./picker.js";
import { compose, derived, workOf } from "./rows.js";
import { saveDraft } from "./save.js";
import { stepsLine } from "./steps.js";
import { pairsTable } from "./table.js";

/** Where a deck that has been saved is wanted: in the form of a class, if she came from one. @param {string} id */
function pageFor(id) {
  const from = new URLSearchParams(location.search).get("class");
  if (from === null) return `d/${id}`;
  return from ? `c/${encodeURIComponent(from)}/next?deck=${id}` : `d/${id}/class`;
}

/** @param {Visit} visit @param {string} title @param {import("./draft.js").Draft} draft @param {Deck} [latest] version of a deck that is edited */
export function editor({ show, signal }, title, draft, latest) {
  if (signal.aborted) return;
  const { alert, attempt } = attempts();
  const name = h("input", { name: "name", dir: "auto", autocomplete: "off", placeholder: t("editor.untitled") });
  name.addEventListener("input", () => draft.step({ name: name.value }, { kind: "name" }));
  /** The id of the row whose cards are shown. */
  let focused = "";
  const list = lists(draft, signal, (row) => table.reveal(row));
  const table = pairsTable(draft, {
    pasted: list.takeText,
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
  /** A version of the deck that is known to have been replaced. */
  let stale = latest?.id === draft.work.base ? undefined : latest && draft.work.base;

  /** @param {boolean} apart from the deck that it is an edit of */
  const saving = (apart) =>
    attempt(async () => {
      if (draft.typed.trim()) return list.takeTyped(); // nothing is saved that hasn't been shown, and nothing left behind
      const [flawed] = [...made.outcomes].find(([, { blocks }]) => blocks) ?? [];
      if (flawed) table.reveal(flawed)?.fields[0].focus();
      if (flawed || made.deck.pairs.length < 2)
        throw new Refusal("bad_list", flawed ? t("editor.mendFirst") : t("editor.tooFew"));
      const { languages } = draft.work;
      const called = draft.work.name.trim() || name.placeholder;
      const deck = {
        ...made.deck,
        languages,
        name: apart && called === latest?.name ? derived("editor.copyOf", called) : called,
      };
      try {
        const id = await saveDraft(draft, deck, apart);
        draft.discard();
        if (!signal.aborted) go(pageFor(id), true);
      } catch (error) {
        if (!refused(error, "deck_changed")) throw error;
        stale = draft.work.base;
        render();
        conflict.scrollIntoView({ block: "center" });
        conflict.focus();
      }
    });
  const save = h("button", { class: "primary", onclick: saving(false) }, t("editor.save"));

  const mergeIn = attempt(async () => {
    const [base, theirs] = await Promise.all([fetchDeck, fetchLatest].map((fetch) => fetch(stale ?? "").then(workOf)));
    draft.step(merge(base, theirs, draft.work), { said: t("editor.merged") });
    save.focus();
  });
  const ways = [
    h("button", { class: "primary", onclick: mergeIn }, t("editor.merge")),
    h("button", { onclick: saving(true) }, t("editor.keepBoth")),
  ];
  const conflict = h(
    "div",
    { class: "notice stack conflict", tabindex: -1 },
    h("p", {}, t("problems.deck_changed")),
    h("div", { class: "row" }, ways),
  );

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

  function preview() {
    const row = draft.work.rows.find(({ id }) => id === focused);
    const pair = (row && made.outcomes.get(row)?.pair) || made.deck.pairs[0];
    const deck = { ...made.deck, pairs: pair ? [pair] : [], languages: draft.work.languages };
    refill(cards, deck, () => pairCards(deck));
  }

  function render() {
    const { work, photos } = draft;
    made = compose(work.rows, draft.lost);
    table.render(made.outcomes);
    for (const part of [list, spoken, steps]) part.render();
    preview();
    if (name.value !== work.name) name.value = work.name;
    const marked = [...made.outcomes.values()].filter(({ note }) => note).length;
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
    conflict.hidden = !stale || stale !== work.base || Boolean(draft.sent);
    for (const button of [save, ...ways]) button.disabled = photos.all > 0 || list.busy();
    discard.hidden = !draft.begun || photos.all > 0;
    setText(alert, "");
  }

  /** @param {DragEvent} event */
  function drop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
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
  const listeners = { drop, dragover: allowDrop, storage: followOtherTab, pageshow: followOtherTab };
  for (const [kind, listener] of Object.entries(listeners)) {
    addEventListener(kind, /** @type {() => void} */ (listener));
    signal.addEventListener("abort", () => removeEventListener(kind, /** @type {() => void} */ (listener)));
  }

  draft.changed = () => signal.aborted || render();
  render();
  show(
    ...page(
      title,
      h("p", { class: "lead" }, latest ? t("editor.editHow") : t("editor.how")),
      conflict,
      h(
        "div",
        { class: "editor" },
        h("div", { class: "panel" }, field(t("editor.name"), name), photos.elements, list.elements),
        h(
          "div",
          { class: "stack" },
          panel(t("editor.cards"), table.elements),
          panel(t("editor.speech"), spoken.elements),
          discard,
        ),
        h("div", { class: "saving" }, steps.elements, alert, cards, count, save),
      ),
    ),
  );
}
