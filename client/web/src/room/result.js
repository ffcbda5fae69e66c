// The end of a game: the scores, the series, and what to do next.
import { h, mark, refill, setText, table } from "../dom.js";
import { link } from "../frame.js";
import { words } from "../words.js";
import { nameOf } from "./state.js";

const say = words.result;

/** @param {import("./play.js").Actions} actions */
export function resultPanel(actions) {
  const [scores, news, others] = [h("div"), h("p", { class: "news" }), h("span", { class: "others" })];
  const rematch = h("button", { class: "primary rematch", onclick: actions.rematch });
  const element = h(
    "section",
    { class: "result", "aria-label": say.over },
    scores,
    news,
    h("div", { class: "row" }, rematch, others),
  );

  /** @param {import("./state.js").State} state */
  function render({ room, seats, par, refusal, watching }) {
    element.hidden = room.phase !== "over";
    if (element.hidden) return;
    const { players, left = [] } = room;
    const alone = players.length === 1;
    const { player, pairs, turns } = words.columns;
    refill(scores, [players, left], () => {
      const rows = players.flatMap((sitter, seat) => {
        const score = sitter ?? left.find((leaver) => leaver.seat === seat);
        const name = h("span", { class: "who" }, mark(seat), h("bdi", {}, nameOf(room, seat)));
        return score ? [[name, score.pairs, score.turns, ...(alone ? [] : [sitter ? (sitter.wins ?? 0) : "–"])]] : [];
      });
      return table([player, pairs, turns, ...(alone ? [] : [say.series])], rows);
    });

    const askers = players.flatMap((p, seat) => (p?.rematch && !seats.includes(seat) ? p.name : []));
    const sentences = [
      refusal,
      par && say.par(par),
      askers.length > 0 && say.asked(askers),
      left.length > 0 && say.left(left.map(({ name }) => name)),
    ];
    setText(news, sentences.filter(Boolean).join(" "));

    const [seated, free] = [seats.length > 0, players.includes(null)];
    const asked = seated && seats.every((seat) => players[seat]?.rematch);
    rematch.hidden = !seated;
    rematch.toggleAttribute("disabled", free && room.matched === true); // hiding it would move the other buttons
    rematch.setAttribute("aria-disabled", String(asked));
    setText(rematch, asked ? say.waiting : alone ? say.again : say.rematch);
    refill(others, [room.game, seated, free], () => [
      seated && room.matched && h("button", { onclick: actions.newOpponent }, say.newOpponent),
      !seated && free && watching !== "watch" && link(`r/${room.code}`, say.sit, "button primary"),
      room.winners?.length !== 0 && link(`g/${room.game}`, say.review, "button"),
      seated ? h("button", { onclick: actions.leave }, say.home) : link("", say.home, "button"),
    ]);
  }
  return { element, render };
}
