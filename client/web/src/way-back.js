// How a pupil gets back to their class from any other page. Of a class, only this is needed on the way into a game.
import { href } from "./api.js";
import { icon } from "./design/icons.js";
import { h } from "./dom.js";
import { me } from "./identity.js";
import { kept, thisTab } from "./storage.js";
import { t } from "./words.js";

/** The link is shown for so many ms after they were last there. Later the class is on their own page. */
const schoolDay = 8 * 60 * 60_000;

export function wayBack() {
  const last = kept.get("class");
  if (!last || last.player !== me()?.id || Date.now() - last.at > schoolDay) return null;
  const path = href(`c/${last.id}`);
  if (location.pathname.startsWith(path)) return null;
  return h("a", { href: path, class: "button way-back" }, icon("back"), t("class.back"));
}

/**
 * A class's page asks who is at the device, unless this tab is still attending: it was waiting there and has been
 * reloaded, or a game has sent it.
 * @param {string | null} id @param {boolean} [passing] whether the page is only a step between two games
 */
export const setAttending = (id, passing) => thisTab.set("attending", id && { id, player: me()?.id, passing });

/** @param {string} id @returns {{passing?: boolean} | null} */
export function attending(id) {
  const now = thisTab.get("attending");
  const reloaded = performance
    .getEntriesByType("navigation")
    .some((entry) => "type" in entry && entry.type === "reload");
  return now?.id === id && now.player === me()?.id && (now.passing || reloaded) ? now : null;
}
