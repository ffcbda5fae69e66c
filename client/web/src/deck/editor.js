// The page on which a deck is made, edited or copied.
import { api, Refusal } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { field } from "../design/fields.js";
import { icon } from "../design/page-icons.js";
import { h, refill, setText } from "../dom.js";
import { attempts, confirmFirst, go } from "../frame.js";
import { arrive, asMe } from "../identity.js";
import { page, panel } from "../layout.js";
import { mine } from "../me/mine.js";
import { t } from "../words.js";
import { pairCards } from "./cards.js";
import { Draft, noSource } from "./draft.js";
import { languageFields } from "./languages.js";
import { addPhotos, isPicture } from "./photos.js";
import { picker } from "./picker.js";
import { compose, derived, rowsOf } from "./rows.js";
import { listSource } from "./source.js";
import { pairsTable } from "./table.js";

/** @param {Visit} visit */
export async function newDeckPage(visit) {
  await arrive();
  editor(visit, "new-deck", t("editor.title"), { name: "", pairs: [] });
}

/** @param {Visit} visit */
export async function copyDeckPage(visit) {
  const [deck] = await Promise.all([fetchDeck(visit.id), arrive()]);
  // A built-in deck's pictures are its own. In a copy, each is paired with its word.
  const pictures = new Map(Object.entries(deck.pictures));
  const pairs = deck.pairs.map(
    ([one, other]) => /** @type {[string, string]} */ ([pictures.get(one) ?? one, deck.names?.[other] ?? other]),
  );
  editor(visit, `d/${deck.id}/copy`, t("editor.copyTitle"), {
    ...deck,
    pairs,
    name: derived("editor.copyOf", deck.name),
  });
}

/** @param {Visit} visit */
export async function editDeckPage(visit) {
  /** @type {[Deck, Mine | null]} */
  const [deck, my] = await Promise.all([api(`decks/${visit.id}`), mine()]);
  const latest = deck.latest ?? deck.id;
  if (!my?.decks.some(({ id, adopted }) => id === latest && !adopted))
    throw new Refusal("forbidden", t("problems.maker_only"));
  const path = `d/${deck.id}/edit`;
  if (deck.latest && !Draft.exists(path)) go(`d/${latest}/edit`, true);
  else editor(visit, path, t("editor.editTitle"), deck, deck.id);
}

/** Where a deck that has been saved is wanted: in the form of a class, if she came from one. @param {string} id */
function pageFor(id) {
  const from = new URLSearchParams(location.search).get("class");
  if (from === null) return `d/${id}`;
  return from ? `c/${encodeURIComponent(from)}/next?deck=${id}` : `d/${id}/class`;
}

/**
 * @param {Visit} visit @param {string} path the page's, which names its draft @param {string} title
 * @param {Pick<Deck, "name" | "pairs"> & Partial<Deck>} from @param {string} [replaces]
 */
function editor({ show, signal }, path, title, from, replaces) {
  if (signal.aborted) return;
  const languages = from.languages ?? ["", ""];
  const draft = Draft.open(path, { name: from.name, languages, rows: rowsOf(from), source: noSource() });
  const { alert, attempt } = attempts();
  const name = h("input", { name: "name", dir: "auto", autocomplete: "off" });
  name.addEventListener("input", () => {
    draft.work.name = name.value;
    draft.keep();
  });
  /** @type {import("./rows.js").Row | undefined} */
  let focused;
  const list = listSource(draft, signal);
  const table = pairsTable(draft, {
    pasted: list.paste,
    focused(row) {
      focused = row;
      preview();
    },
  });
  const spoken = languageFields(draft);
  const photos = picker(
    [icon("plus"), t("editor.addPhotos")],
    { name: "photos", accept: "image/*", multiple: true },
    (files) => addPhotos(draft, files),
  );
  photos.button.className = "primary";
  const arriving = h("div", { role: "status" });
  const [cards, count] = [h("ul", { class: "faces", "aria-label": t("editor.preview") }), h("p", { class: "count" })];
  let made = compose([]);

  const onclick = attempt(async () => {
    const [flawed] = [...made.outcomes].find(([, { blocks }]) => blocks) ?? [];
    if (flawed) table.focus(flawed);
    if (flawed || made.deck.pairs.length < 2)
      throw new Refusal("bad_list", flawed ? t("editor.mendFirst") : t("editor.tooFew"));
    const { work } = draft;
    const body = { ...made.deck, name: work.name.trim() || name.placeholder, languages: work.languages, replaces };
    const { id } = await asMe("decks", { body });
    draft.discard();
    if (!signal.aborted) go(pageFor(id), true);
  });
  const save = h("button", { class: "primary", onclick }, t("editor.save"));
  function startAgain() {
    draft.discard();
    go(path + location.search, true);
  }
  const discard = h(
    "button",
    { onclick: () => confirmFirst(t("editor.discardAsk"), t("editor.discard"), startAgain) },
    t("editor.discard"),
  );

  function preview() {
    const pair = (focused && made.outcomes.get(focused)?.pair) || made.deck.pairs[0];
    const deck = { ...made.deck, pairs: pair ? [pair] : [], languages: draft.work.languages };
    refill(cards, deck, () => pairCards(deck, true));
  }

  /** @param {boolean} [rows] whether some have come or gone */
  function render(rows) {
    const { work, photos } = draft;
    if (rows) table.arrange();
    made = compose(work.rows, draft.lost);
    table.render(made.outcomes);
    spoken.render();
    preview();
    if (name.value !== work.name) name.value = work.name;
    name.placeholder = work.source.read?.title || t("editor.untitled");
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
    refill(arriving, photos.failures, () => photos.failures.map((failure) => h("p", { class: "alert" }, failure)));
    save.disabled = photos.all > 0 || Boolean(work.source.unread); // nothing is saved that hasn't been shown
    discard.hidden = !draft.begun || photos.all > 0;
    setText(alert, "");
  }

  /** @param {DragEvent} event */
  function drop(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    if (files.some(isPicture)) addPhotos(draft, files);
    else list.takeFile(files[0]);
  }
  /** @param {StorageEvent} event */
  function followOtherTab({ key, newValue }) {
    if (!key?.endsWith(draft.key) || !newValue) return;
    draft.reread();
    list.restore();
    render(true);
  }
  /** @param {DragEvent} event */
  const allowDrop = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  for (const [kind, listener] of Object.entries({ drop, dragover: allowDrop, storage: followOtherTab })) {
    addEventListener(kind, /** @type {() => void} */ (listener));
    signal.addEventListener("abort", () => removeEventListener(kind, /** @type {() => void} */ (listener)));
  }

  draft.changed = (rows) => signal.aborted || render(rows);
  render(true);
  show(
    ...page(
      title,
      h("p", { class: "lead" }, replaces ? t("editor.editHow") : t("editor.how")),
      h(
        "div",
        { class: "editor" },
        h("div", { class: "panel" }, field(t("editor.name"), name), photos.elements, arriving, list.elements),
        h(
          "div",
          { class: "stack" },
          panel(t("editor.cards"), table.element),
          panel(t("editor.speech"), spoken.elements),
          discard,
        ),
        h("div", { class: "saving" }, table.undo, alert, cards, count, save),
      ),
    ),
  );
}
