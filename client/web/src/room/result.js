// The end of a game: how it went, and what to do next. It lies over the page, so that no card moves.
import { later } from "../bundles.js";
import { icon } from "../design/icons.js";
import { mascot } from "../design/mascot.js";
import { h, refill, setText } from "../dom.js";
import { go, link, showingProgress } from "../frame.js";
import { siteName } from "../share.js";
import { sentences, t } from "../words.js";
import { substituteButtons } from "./absence.js";
import { headline, mood } from "./headline.js";
import { outplayed } from "./help.js";
import { cardsButton, keepButton, keepNews } from "./keep.js";
import { asked, askersNews, resultNews } from "./people.js";
import { isMe, nameOf } from "./state.js";

/** What goes with the mascot's moods. @type {Record<string, string>} */
const cheers = { win: t("result.cheer.win"), loss: t("result.cheer.loss"), draw: t("result.cheer.draw") };

/** @param {import("./state.js").Setting} setting @param {import("./step.js").Actions} actions @param {AbortSignal} signal */
export function resultPanel(setting, actions, signal) {
  const [verdict, news, others] = [
    h("div", { class: "verdict" }),
    h("p", { class: "news" }),
    h("span", { class: "others" }),
  ];
  const rematch = h("button", { class: "primary rematch", onclick: actions.rematch });
  const instead = substituteButtons(setting, actions);
  const fold = h(
    "button",
    { class: "tool fold", "aria-label": t("result.fold"), onclick: () => setFolded(!folded) },
    icon("down"),
  );
  const next = h("button", { class: "primary", onclick: () => actions.newOpponent() }, t("result.newOpponent"));
  /** The seat that help is offered for. */
  let behind = -1;
  const help = h("button", { class: "offer-help", onclick: giveHelp });
  const buttons = h("div", { class: "row" }, next, rematch, instead.element, help, others);
  const element = h(
    "section",
    { class: "result", "aria-label": t("result.over") },
    verdict,
    news,
    !setting.tv && !setting.back && buttons,
    fold,
  );
  let folded = false;
  const meanwhile = h("p");
  /** It lasts while the review is open. @type {AbortController | undefined} */
  let reading;
  signal.addEventListener("abort", () => reading?.abort());

  function giveHelp() {
    actions.help(behind);
    rematch.focus(); // the offer is about to go
  }

  /** @param {string} game */
  function reviewLink(game) {
    const a = link(`g/${game}`, t("result.review"), "button");
    a.addEventListener("click", (event) => {
      if (event.metaKey || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      reading?.abort();
      const mine = new AbortController();
      reading = mine;
      showingProgress(later().then(({ lookBack }) => lookBack(game, meanwhile, mine))).catch(
        () => mine.signal.aborted || go(`g/${game}`), // that page says what is wrong
      );
    });
    return a;
  }

  /** @param {boolean} wanted */
  function setFolded(wanted) {
    folded = wanted;
    element.classList.toggle("folded", folded);
    fold.setAttribute("aria-pressed", String(folded));
  }

  /** @param {import("./state.js").State} state */
  function render(state) {
    const { room, seats, watching } = state;
    const replacing = instead.render(state);
    element.hidden = room.phase !== "over";
    if (element.hidden) reading?.abort();
    if (element.hidden) return setFolded(false);
    setText(meanwhile, askersNews(state));
    buttons.hidden = state.players.length > 0 && !state.connected; // until then, it isn't known which are the visitor's
    const { players } = room;
    const alone = players.length === 1;
    const [feeling, said] = [mood(state), headline(state)];
    element.dataset.mood = feeling;
    const played = seats.some((seat) => !players[seat]?.late);
    refill(verdict, [feeling, said, played], () => [
      mascot(feeling),
      h("div", {}, h("h2", { class: said.length > 18 && "long" }, said), h("p", {}, played && cheers[feeling])),
    ]);
    const [seated, free] = [seats.length > 0, players.includes(null)];
    const beckoning = watching === "watch" && free && !room.matched;
    const wayIn = beckoning && t("result.join", { site: siteName(setting.server), code: room.code });
    setText(
      news,
      sentences(...resultNews(state), ...(setting.tv ? [t("tv.next")] : [keepNews(setting.server, room), wayIn])),
    );

    behind = seated ? outplayed(room) : -1;
    help.hidden = behind < 0;
    const offer = isMe(state, behind) ? t("help.offerMe") : t("help.offer", { name: nameOf(room, behind) });
    refill(help, offer, () => [icon("bulb"), offer]);
    // Those buttons take its place, so that the others don't move.
    rematch.hidden = !seated || replacing || Boolean(room.closed);
    next.hidden = !seated || !room.class || alone || Boolean(room.closed);
    rematch.classList.toggle("primary", next.hidden);
    const deserted = Boolean(room.class) && free; // it keeps its place, so that the others don't move
    rematch.setAttribute("aria-disabled", String(asked(state)));
    rematch.disabled = deserted;
    setText(rematch, asked(state) && !deserted ? t("result.waiting") : t("result.again"));
    const way = room.class ? t("class.back") : t("result.home");
    refill(others, [room.game, seated, free, room.kept, room.next, room.closed], () => [
      seated && cardsButton(setting.server, room, actions),
      seated && !alone && keepButton(room, actions),
      seated &&
        room.matched &&
        !room.class &&
        h("button", { onclick: () => actions.newOpponent() }, t("result.newOpponent")),
      !seated && free && watching !== "watch" && link(`r/${room.code}`, t("result.sit"), "button primary"),
      room.winners?.length !== 0 && reviewLink(room.game),
      seated && !room.kept
        ? h("button", { class: room.closed && "primary", onclick: actions.leave }, way)
        : link("", t("result.home"), "button"),
    ]);
  }
  return { element, render };
}
