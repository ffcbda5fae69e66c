// Who leads a lesson, and who has won it, on the projector.
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** Any more couldn't be read from the back of a room. */
const [mostLines, mostOnStep] = [6, 40];

/** @param {Pupil} pupil */
const named = ({ name }) => h("bdi", { class: name.length > 14 && "long" }, name || t("common.somebody"));

/** @param {Pupil[]} pupils @param {number} most */
const andMore = ({ length }, most) => length > most && h("small", {}, t("class.more", { count: length - most }));

/** @param {Pupil[]} leaders */
export function leaderList(leaders) {
  const line = (/** @type {Pupil} */ pupil) =>
    h(
      "li",
      {},
      h("b", {}, pupil.rank),
      named(pupil),
      pupil.wins > 0 && h("small", {}, t("class.wins", { count: pupil.wins })),
    );
  const lines = h("ol", { class: "ranks" }, leaders.slice(0, mostLines).map(line));
  return [h("h2", {}, t("class.leaders")), lines, andMore(leaders, mostLines)];
}

/** Those who tie share a step. @param {Pupil[]} leaders */
export function finale(leaders) {
  const steps = [1, 2, 3].flatMap((rank) => {
    const tied = leaders.filter((pupil) => pupil.rank === rank);
    if (tied.length === 0) return [];
    const [{ wins }] = tied;
    const crowd = Math.sqrt(Math.min(tied.length, mostOnStep));
    return h(
      "li",
      { "data-rank": rank, "data-seat": [1, 0, 2][rank - 1], "--crowd": crowd },
      rank === 1 && mascot("win"),
      h("div", {}, tied.slice(0, mostOnStep).map(named), andMore(tied, mostOnStep)),
      h("p", {}, h("b", {}, rank), wins > 0 && t("class.wins", { count: wins })),
    );
  });
  return [h("h2", {}, t("class.wellDone")), steps.length > 0 ? h("ol", { class: "podium" }, steps) : mascot("win")];
}
