// What a room's link leads to when it doesn't lead straight on. Few need these, so they come with the later pages.
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { attempts, confirmFirst, doorway, go, link } from "../frame.js";
import { standApart } from "../identity.js";
import { namesOf, t } from "../words.js";
import { Table } from "./table.js";

/** @param {import("../design/mascot.js").Mood} mood @param {string} title @param {string} sentence @param {Child[]} ways on */
const detour = (mood, title, sentence, ...ways) =>
  doorway(mascot(mood), title, h("p", { class: "lead" }, sentence), h("div", { class: "row" }, ways));

/** Everybody has left. @param {Room} room @param {() => void} joinAnyway */
export function emptyRoom({ code, left }, joinAnyway) {
  const names = left?.flatMap(({ name, bot }) => (bot ? [] : name)) ?? [];
  return detour(
    "puzzled",
    t("room.title", { code }),
    names.length > 0 ? t("result.left", namesOf(names)) : t("waiting.cancelled"),
    link("", t("trouble.home"), "button primary"),
    h("button", { onclick: joinAnyway }, t("result.sit")),
  );
}

/** The guests' tokens are on the device that they share, so from here they would only seem to be away. @param {Room} room @param {Identity} player */
export function sharedElsewhere({ code }, player) {
  function leave() {
    new Table(code, [player], false, null).post({ type: "leave" });
    go("");
  }
  return detour(
    "puzzled",
    t("room.title", { code }),
    t("door.shared"),
    link(`w/${code}`, t("door.watch"), "button primary"),
    h("button", { onclick: () => confirmFirst(t("room.leaveAsk"), t("room.leave"), leave) }, t("room.leave")),
  );
}

/** @param {Room} room @param {() => Promise<void>} carryOn */
export function whichTab({ code }, carryOn) {
  const another = () => {
    standApart();
    go(`r/${code}`, true);
  };
  return detour(
    "draw",
    t("door.twoTabs"),
    t("door.twoTabsAsk"),
    h("button", { class: "primary", onclick: attempts().attempt(carryOn) }, t("door.here")),
    h("button", { onclick: another }, t("door.another")),
  );
}
