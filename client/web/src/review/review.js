// A finished game, flip by flip.
import { api, picturesOf, server } from "../api.js";
import { h, mark, setText, table } from "../dom.js";
import { link, page, panel, sheet } from "../frame.js";
import { board } from "../room/board.js";
import { placeOf } from "../room/state.js";
import { shareBox } from "../share.js";
import { words } from "../words.js";
import { plot } from "./plot.js";

const say = words.review;

/** @param {Turn} turn */
const won = ({ verdict }) => verdict === "recalled" || verdict === "lucky";

/** @param {Visit} visit */
export async function reviewPage({ id, show, signal }) {
  /** @type {[Review, Server]} */
  const [review, settings] = await Promise.all([api(`games/${id}`), server()]);
  const names = review.players.map(({ name }) => name || words.somebody);
  const rows = review.players.flatMap((p, seat) => {
    if (p.empty) return [];
    const name = h("bdi", {}, names[seat]);
    const who = h("span", { class: "who" }, mark(seat), p.name && !p.bot ? link(`p/${p.id}`, name) : name);
    return [[who, p.pairs, p.turns, p.slips, p.memory === null ? "–" : `${Math.round(100 * p.memory)}%`]];
  });
  const { player, pairs, turns, slips } = words.columns;
  const alone = names.length === 1;
  const outcome = alone
    ? words.result.over
    : review.winners.length > 1
      ? words.result.draw
      : words.result.wins(names[review.winners[0]]);
  const losers = names.filter((_, seat) => !review.players[seat].empty && !review.winners.includes(seat));
  const curve = alone ? say.progress : say.lead;
  const share = () => sheet(say.share, shareBox(settings, `g/${id}`, say.share));
  show(
    ...page(
      say.title,
      panel(
        outcome,
        h("p", {}, words.result.why(review.ending, losers)),
        table([player, pairs, turns, slips, say.memory], rows),
        h("p", { class: "quiet" }, `${say.how} ${words.result.par(review.par)}`),
      ),
      replay(review, names, await picturesOf(review.deck), signal),
      panel(curve, plot(curve, leads(review)), !alone && h("p", { class: "quiet" }, say.leadHow)),
      h("button", { onclick: share }, say.share),
    ),
  );
}

/** @param {Review} review @returns {number[][]} each seat's lead after each turn */
function leads({ players, history }) {
  const pairs = players.map(() => 0);
  const lines = players.map(() => [0]);
  for (const turn of history) {
    if (won(turn)) pairs[turn.seat]++;
    for (const [seat, line] of lines.entries())
      line.push(pairs[seat] - Math.max(0, ...pairs.filter((_, other) => other !== seat)));
  }
  return lines.map((line, seat) => (players[seat].empty ? [] : line));
}

/** @param {Review} review @param {string[]} names @param {Map<string, string>} pictures @param {AbortSignal} signal */
function replay(review, names, pictures, signal) {
  const { history, solution, cols } = review;
  /** A moment is a turn's first card, or its end. */
  const moments = history.flatMap((turn, index) => [
    ...(turn.cards.length > 1 ? [{ index, ended: false }] : []),
    { index, ended: true },
  ]);
  const cards = board(review, pictures, () => {}, signal);
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moments.length,
    value: 0,
    "aria-label": say.position,
    oninput: () => goTo(at()),
  });
  const at = () => slider.valueAsNumber;
  const named = (/** @type {number} */ card) => `${solution[card]} (${placeOf(cols, card)})`;

  /** @param {number} position 0 is before the first flip */
  function goTo(position) {
    slider.value = String(position);
    const { index, ended } = moments[at() - 1] ?? { index: -1, ended: false };
    /** @type {import("../room/board.js").CardLook[]} */
    const looks = solution.map(() => ({ look: "down", face: null }));
    for (const turn of history.slice(0, Math.max(index + Number(ended), 0)).filter(won)) {
      for (const card of turn.cards)
        looks[card] = { look: "matched", face: solution[card], owner: turn.seat, ownerName: names[turn.seat] };
    }
    const turn = history[index];
    const flipped = turn?.cards.slice(0, ended ? 2 : 1) ?? [];
    const sentences = turn ? [say.turn(index + 1, names[turn.seat]), say.cards(flipped.map(named))] : [say.start];
    if (ended) sentences.push(say.verdicts[turn.verdict]);
    if (ended && turn.known) {
      for (const card of turn.known) looks[card] = { look: "hinted", face: solution[card] };
      sentences.push(say.partner(named(turn.known[0]), placeOf(cols, turn.known[1]), (turn.seenAt ?? 0) + 1));
    }
    if (!ended || !won(turn))
      for (const card of flipped) looks[card] = { look: ended ? "missed" : "up", face: solution[card] };
    cards.render(looks);
    setText(caption, sentences.join(" "));
  }

  const slips = moments.flatMap(({ index, ended }, i) => (ended && history[index].verdict === "slip" ? i + 1 : []));
  const buttons = [
    h("button", { onclick: () => goTo(at() - 1) }, say.back),
    h("button", { class: "primary", onclick: () => goTo(at() + 1) }, say.next),
    slips.length > 0 &&
      h("button", { onclick: () => goTo(slips.find((slip) => slip > at()) ?? slips[0]) }, say.nextSlip),
  ];
  goTo(0);
  return panel(
    say.replay,
    h("div", { class: "replay" }, cards.element),
    slider,
    h("div", { class: "row" }, buttons),
    caption,
  );
}
