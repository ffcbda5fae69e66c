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
import { lessonPicker } from "./lessons.js";
import { titleOf } from "./pupil.js";
import { ranking } from "./ranking.js";
import { roster } from "./roster.js";
import { settings } from "./settings.js";
import { slips } from "./slips.js";

/** A desk whose changes show on the page at once. @typedef {import("./desk.js").Desk & {change: (body: object) => Promise<void>, refresh: () => Promise<void>}} Desk */

/** @param {Visit} visit */
export async function teacherPage({ id, show, signal }) {
  const [site, opened] = await Promise.all([server(), openDesk(id)]);
  const picker = lessonPicker(() => refresh());
  const report = (seen = "") => picker.report((query) => opened.call(`/report?${query}seen=${seen}`));
  const first = /** @type {import("./lessons.js").Shown} */ (await report());
  const { notice, refresh } = follow(signal, report, render);
  /** @type {Desk} */
  const desk = { ...opened, refresh, change: (body) => opened.call("", { method: "PATCH", body }).finally(refresh) };
  const parts = {
    controls: controls(desk, signal),
    door: door(desk, site, first),
    roster: roster(desk),
    games: games(),
    picker,
    ranking: ranking(desk, picker),
    slips: slips(),
    settings: settings(desk),
  };
  const key = !desk.my.hasKey && keyOffer(t("key.offerForClass"));
  const panels = h("div", { class: "stack" });
  const nodes = page(titleOf(first), notice, parts.controls.element, panels);

  /** Leads with the way in until there are results to read. What grows comes after what is pressed. @param {boolean} afterwards */
  function arrange(afterwards) {
    const { door, settings, roster, ranking, games, slips } = parts;
    const way = [door.element, key];
    if (!afterwards)
      return [columns([way, settings.element], [roster.element, ranking.element, games.element]), slips.element];
    return [
      columns([ranking.element], [roster.element]),
      slips.element,
      columns(way, [settings.element, games.element]),
    ];
  }

  /** @param {import("./lessons.js").Shown} now */
  function render(now) {
    const over = now.phase === "over";
    // A homework's first result moves nothing from under a finger: the page is arranged anew only as a lesson begins or ends.
    refill(panels, [over, now.lesson], () => arrange(over || (now.seats === 1 && now.latest.length > 0)));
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
