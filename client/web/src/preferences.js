// How the visitor likes to play, which the device remembers, and the controls for that.
import { checkbox, select } from "./design/fields.js";
import { kept } from "./storage.js";
import { t } from "./words.js";

export const muted = () => kept.get("muted") === true;

export const toggleMute = () => kept.set("muted", !muted());

/** Whether cards are read aloud, where a deck names its languages. */
export const speaking = () => kept.get("speak") === true;

/** Whoever asks for speech wants sound. */
export function toggleSpeech() {
  const wanted = !speaking() || muted();
  kept.set("speak", wanted);
  if (wanted) kept.set("muted", false);
}

/** How long a miss stays up. @typedef {"usual" | "longer" | "tap"} Pace */

/** @returns {Pace} */
export const pace = () => kept.get("pace") ?? "usual";

/** Whether the cards' backs show their places, such as B3. */
export const showPlaces = () => kept.get("places") === true;

export function paceField() {
  const { input, field } = select(
    "pace",
    t("options.pace"),
    Object.entries({ usual: t("options.paces.usual"), longer: t("options.paces.longer"), tap: t("options.paces.tap") }),
    pace(),
  );
  input.addEventListener("change", () => kept.set("pace", input.value));
  return field;
}

export function placesField() {
  const { input, field } = checkbox("places", t("options.places"), showPlaces());
  input.addEventListener("change", () => kept.set("places", input.checked));
  return field;
}
