// The editor's Save button, and the choice that comes if the deck has been saved elsewhere meanwhile.
import { Refusal, refused } from "../api.js";
import { fetchDeck } from "../cards/decks.js";
import { h, setText } from "../dom.js";
import { attempts, go } from "../frame.js";
import { t } from "../words.js";
import { merge } from "./changes.js";
import { fetchLatest } from "./latest.js";
import { compose, derived, tidy, workOf } from "./rows.js";
import { saveDraft, settleSave } from "./save.js";

/** Where a deck that has been saved is wanted: in the form of a class, if she came from one. @param {string} id */
function pageFor(id) {
  const from = new URLSearchParams(location.search).get("class");
  if (from === null) return `d/${id}`;
  return from ? `c/${encodeURIComponent(from)}/next?deck=${id}` : `d/${id}/class`;
}

/**
 * @param {import("./draft.js").Draft} draft @param {AbortSignal} signal
 * @param {{takeTyped: () => void, focus: (row: import("./rows.js").Row) => void}} editor
 * @param {Deck} [latest] version of a deck that is edited
 */
export function saving(draft, signal, editor, latest) {
  const { alert, attempt } = attempts();
  /** A version of the deck that is known to have been replaced. */
  let stale = latest?.id === draft.work.base ? undefined : latest && draft.work.base;
  /** Nothing can be typed meanwhile, as that would be neither in the deck nor in the draft. */
  let underWay = false;

  /** @param {boolean} [apart] from the deck that it is an edit of */
  function deckOf(apart) {
    const { rows, languages } = draft.work;
    const name = tidy(draft.work.name) || t("editor.untitled");
    return {
      ...compose(rows).deck,
      languages,
      name: apart && name === latest?.name ? derived("editor.copyOf", name) : name,
    };
  }

  /** @param {() => Promise<string | undefined>} work gives the deck's id, once it has been saved */
  async function finish(work) {
    underWay = true;
    draft.changed();
    try {
      const id = await work();
      if (id) draft.discard();
      if (id && !signal.aborted) go(pageFor(id), true);
    } finally {
      underWay = false;
      draft.changed();
    }
  }

  /** @param {boolean} apart */
  const save = (apart) =>
    attempt(async () => {
      if (draft.typed.trim()) return editor.takeTyped(); // nothing is saved that hasn't been shown, and nothing left behind
      const { outcomes, deck } = compose(draft.work.rows, draft.lost);
      const [flawed] = [...outcomes].find(([, { blocks }]) => blocks) ?? [];
      if (flawed) editor.focus(flawed);
      if (flawed || deck.pairs.length < 2)
        throw new Refusal("bad_list", flawed ? t("editor.mendFirst") : t("editor.tooFew"));
      await finish(() => saveDraft(draft, deckOf(apart), apart)).catch((error) => {
        button.focus();
        if (!refused(error, "deck_changed")) throw error;
        stale = draft.work.base;
        draft.changed();
        conflict.scrollIntoView({ block: "center" });
        conflict.focus();
      });
    });

  const mergeIn = attempt(async () => {
    const [base, theirs] = await Promise.all([fetchDeck, fetchLatest].map((fetch) => fetch(stale ?? "").then(workOf)));
    draft.step(merge(base, theirs, draft.work), { said: t("editor.merged") });
    button.focus();
  });

  /** @type {HTMLButtonElement} */
  const button = h("button", { class: "primary", onclick: save(false) }, t("editor.save"));
  const ways = [
    h("button", { class: "primary", onclick: mergeIn }, t("editor.merge")),
    h("button", { onclick: save(true) }, t("editor.keepBoth")),
  ];
  /** @type {HTMLElement} */
  const conflict = h(
    "div",
    { class: "stack", tabindex: -1 },
    h("p", {}, t("problems.deck_changed")),
    h("div", { class: "row" }, ways),
  );

  return {
    button,
    alert,
    conflict,
    underWay: () => underWay,
    /** Takes up a save whose answer was lost. A draft that turns out to be a saved deck's goes on as an edit of that. */
    async resume() {
      const settle = () => settleSave(draft, deckOf()).then((id) => (draft.typed.trim() ? undefined : id));
      if (draft.sent) await finish(settle).catch(() => {}); // the next save looks again
      if (signal.aborted || latest || !draft.work.base) return;
      const path = `d/${draft.work.base}/edit`;
      draft.moveTo(path);
      go(path + location.search, true);
    },
    /** @param {boolean} busy whether something is still being added */
    render(busy) {
      conflict.hidden = !stale || stale !== draft.work.base || underWay;
      conflict.classList.toggle("notice", !conflict.hidden);
      for (const way of [button, ...ways]) way.disabled = busy;
      setText(alert, "");
    },
  };
}
