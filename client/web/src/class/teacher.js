// A class as its teacher sees it.
import { server } from "../api.js";
import { checkbox } from "../design/fields.js";
import { h, refill, setText } from "../dom.js";
import { attempts } from "../frame.js";
import { columns, page, panel } from "../layout.js";
import { roomLine, scoreOf } from "../lines.js";
import { keyOffer } from "../me/key.js";
import { shareBox, siteName } from "../share.js";
import { t } from "../words.js";
import { controls } from "./controls.js";
import { openDesk } from "./desk.js";
import { follow } from "./follow.js";
import { titleOf } from "./pupil.js";
import { ranking } from "./ranking.js";
import { roster } from "./roster.js";
import { settings } from "./settings.js";
import { slips } from "./slips.js";

/** A desk whose changes show on the page at once. @typedef {import("./desk.js").Desk & {change: (body: object) => Promise<void>, refresh: () => Promise<void>}} Desk */

/** @param {Visit} visit */
export async function teacherPage({ id, show, signal }) {
  const [site, opened] = await Promise.all([server(), openDesk(id)]);
  /** @returns {Promise<ClassReport>} */
  const report = () => opened.call("/report");
  const first = await report();
  const { notice, refresh } = follow(signal, report, render);
  /** @type {Desk} */
  const desk = { ...opened, refresh, change: (body) => opened.call("", { method: "PATCH", body }).finally(refresh) };
  const parts = {
    controls: controls(desk, signal),
    door: door(desk, site, first),
    roster: roster(desk),
    games: games(),
    ranking: ranking(desk),
    slips: slips(),
    settings: settings(desk),
  };
  const nodes = page(
    titleOf(first),
    notice,
    parts.controls.element,
    // What grows comes after what is pressed, so that it moves nothing from under a finger.
    columns(
      [parts.door.element, !desk.my.hasKey && keyOffer(t("key.offerForClass")), parts.settings.element],
      [parts.roster.element, parts.ranking.element, parts.games.element],
    ),
    parts.slips.element,
  );

  /** @param {ClassReport} now */
  function render(now) {
    setText(/** @type {Element} */ (nodes[1].querySelector("h1")), titleOf(now));
    for (const part of Object.values(parts)) part.render(now);
  }
  render(first);
  show(...nodes);
}

/** @param {Desk} desk @param {Server} site @param {Class} lesson */
function door(desk, site, { id, code }) {
  const { alert, attempt } = attempts();
  const lock = checkbox("locked", t("class.lock"));
  lock.input.addEventListener("click", (event) => {
    const locked = lock.input.checked; // the tick itself waits for the server
    attempt(() => desk.change({ locked }))(event);
  });
  const element = panel(
    t("class.joining"),
    h("p", {}, t("class.goTo", { site: siteName(site) })),
    h("p", { class: "short-code" }, code),
    shareBox(site, `c/${id}`, t("class.link")),
    lock.field,
    alert,
  );
  element.classList.add("door");
  return {
    element,
    /** @param {Class} now */
    render(now) {
      lock.input.checked = Boolean(now.locked);
    },
  };
}

function games() {
  const list = h("ul", { class: "list games" });
  return {
    element: panel(t("class.matches"), list),
    /** @param {ClassReport} report */
    render({ rooms }) {
      const lines = rooms.flatMap((room) => (room.phase === "playing" ? roomLine("w/", room, scoreOf(room)) : []));
      const shown = lines.map((line) => [line.querySelector("a")?.href, line.textContent]);
      refill(list, shown, () => (lines.length > 0 ? lines : h("li", { class: "quiet" }, t("class.noMatches"))));
    },
  };
}
