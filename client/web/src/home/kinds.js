// The kinds of game, and the one question that chooses between them.
import { select } from "../design/fields.js";
import { t } from "../words.js";

const hints = { usual: "", team: t("kinds.teamHow"), open: t("kinds.openHow") };

/** @param {unknown} wanted "usual", "team" or "open" */
export function kindControl(wanted) {
  const names = { usual: t("kinds.usual"), team: t("kinds.team"), open: t("kinds.open") };
  const { input, field } = select("kind", t("kinds.which"), Object.entries(names), wanted);
  return {
    field,
    hint: () => hints[/** @type {keyof typeof hints} */ (input.value)],
    /** @returns {Rules} */
    read: () => ({ team: input.value === "team", open: input.value === "open" }),
    /** One player is no team. @param {boolean} alone */
    suit(alone) {
      input.options[1].disabled = alone;
      if (alone && input.value === "team") input.value = "usual";
    },
  };
}
