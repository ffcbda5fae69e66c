// The end of a game: the scores, the series, and what to do next.
import { h, mark, refill, setText, table } from "../dom.js";
import { link } from "../frame.js";
import { words } from "../words.js";
import { substituteButtons } from "./absence.js";
import { keepButton, keepNews } from "./keep.js";
import { finishers, resultNews } from "./people.js";
import { settling } from "./state.js";

const say = words.result;

/** @param {import("./state.js").Setting} setting @param {import("./play.js").Actions} actions */
export function resultPanel(setting, actions) {
  const [scores, news, others] = [h("div"), h("p", { class: "news" }), h("span", { class: "others" })];
  const rematch = h("button", { class: "primary rematch", onclick: actions.rematch });
  const instead = substituteButtons(setting, actions);
  const element = h(
    "section",
    { class: "result", "aria-label": say.over },
    scores,
    news,
    h("div", { class: "row" }, rematch, instead.element, others),
  );

  /** @param {import("./state.js").State} state */
  function render(state) {
    const { room, seats, reactions, watching } = state;
    const replacing = instead.render(state);
    element.hidden = room.phase !== "over";
    if (element.hidden) return;
    element.classList.toggle("settling", settling(state));
    const { players } = room;
    const alone = players.length === 1;
    const { player, pairs, turns } = words.columns;
    const rows = finishers(room).map(({ id, seat, name, pairs, turns, wins = 0 }) => {
      const emoji = reactions.get(players.findIndex((sitter) => sitter?.id === id))?.emoji;
      return { seat, name, emoji, cells: alone ? [pairs, turns] : [pairs, turns, wins] };
    });
    refill(scores, rows, () =>
      table(
        [player, pairs, turns, ...(alone ? [] : [say.series])],
        rows.map(({ seat, name, emoji, cells }) => {
          const reaction = emoji && h("span", { class: "reaction", "aria-hidden": "true" }, emoji);
          return [h("span", { class: "who" }, mark(seat), h("bdi", {}, name), reaction), ...cells];
        }),
      ),
    );
    setText(news, [...resultNews(state), keepNews(setting.server, room)].join(" ").trim());

    const [seated, free] = [seats.length > 0, players.includes(null)];
    const asked = seated && seats.every((seat) => players[seat]?.rematch);
    // Those buttons take its place, so that the others don't move. In a kept room people are waited for.
    rematch.hidden = !seated || (replacing && !room.kept);
    rematch.setAttribute("aria-disabled", String(asked));
    setText(rematch, asked ? say.waiting : alone ? say.again : say.rematch);
    refill(others, [room.game, seated, free, room.kept, room.next], () => [
      seated && !alone && keepButton(setting.server, room, actions),
      seated && room.matched && h("button", { onclick: () => actions.newOpponent() }, say.newOpponent),
      !seated && free && watching !== "watch" && link(`r/${room.code}`, say.sit, "button primary"),
      room.winners?.length !== 0 && link(`g/${room.game}`, say.review, "button"),
      seated && !room.kept ? h("button", { onclick: actions.leave }, say.home) : link("", say.home, "button"),
    ]);
  }
  return { element, render };
}
