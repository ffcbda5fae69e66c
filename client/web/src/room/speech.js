// Says a card's words as it turns, for a player who wants that, and the button that asks for it.
import { captionOf } from "../cards/face.js";
import { findVoices, sayable, voiceFor } from "../cards/voices.js";
import { icon } from "../design/icons.js";
import { h } from "../dom.js";
import { muted, speaking, toggleSpeech } from "../preferences.js";
import { t } from "../words.js";
import { cardLooks, turned } from "./state.js";

/** @param {import("../cards/decks.js").Faces} faces @param {AbortSignal} signal */
export function speech(faces, signal) {
  const tags = [...new Set(faces.languages.values())];
  const on = () => speaking() && !muted() && tags.some(voiceFor);
  const element = h("button", { class: "tool", "aria-label": t("room.speak"), onclick: toggleSpeech }, icon("speak"));
  /** The cards that had been turned. It is null until the page has caught up with the game. @type {boolean[] | null} */
  let before = null;
  let touched = false;

  /** A phone lets a page speak only once it has done so during a tap. */
  function unlock() {
    if (touched || !on()) return;
    touched = true;
    say(" ", tags.find(voiceFor));
  }

  /** @param {string} text @param {string} [tag] */
  function say(text, tag) {
    const voice = tag && voiceFor(tag);
    if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  }

  /** @param {import("./state.js").State} state */
  function render(state) {
    element.hidden = !tags.some(voiceFor);
    element.setAttribute("aria-pressed", String(on()));
    if (element.hidden) return;
    const looks = cardLooks(state);
    const fresh = looks.filter((look, card) => turned(look) && before?.[card] === false);
    before = state.connected ? looks.map(turned) : null;
    if (!on() || fresh.length > 2) return;
    if (fresh.some(({ look }) => look === "up")) speechSynthesis.cancel(); // the last turn's words would lag behind
    for (const { face } of fresh)
      if (face && !faces.wordless.has(face)) say(sayable(captionOf(faces, face)), faces.languages.get(face));
  }

  if (tags.length > 0) {
    findVoices();
    addEventListener("click", unlock);
    signal.addEventListener("abort", () => {
      removeEventListener("click", unlock);
      window.speechSynthesis?.cancel();
    });
  }
  return { element, render };
}
