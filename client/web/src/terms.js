// The names of things that several pages speak of.
import { number, section, t } from "./words.js";

export const levels = {
  easy: t("levels.easy"),
  medium: t("levels.medium"),
  hard: t("levels.hard"),
  perfect: t("levels.perfect"),
};

const bots = { easy: "bots.easy", medium: "bots.medium", hard: "bots.hard", perfect: "bots.perfect" };

/** @param {Level} level */
export const botName = (level) => t(bots[level]);

/** Numbers those in a room or a review who have one name, in the order of their seats. @param {Pick<Room, "players" | "left" | "waiting">} room */
function tellApart({ players, left = [], waiting = [] }) {
  for (const leaver of left) leaver.name ||= t("common.somebody"); // they have deleted themselves
  const seated = players.flatMap((player, seat) => [...left.filter((leaver) => leaver.seat === seat), player]);
  /** @type {Map<string, string>} */
  const owners = new Map();
  for (const person of [...seated, ...waiting]) {
    if (!person?.name) continue;
    const { id, name } = person;
    for (let n = 2; (owners.get(person.name.toLowerCase()) ?? id) !== id; n++) person.name = `${name} ${number(n)}`;
    owners.set(person.name.toLowerCase(), id);
  }
}

/** Reads what the server sends. It names bots and built-in decks in English, and the page in its own language. @param {string} json */
export const parse = (json) =>
  JSON.parse(json, (_, value) => {
    if (typeof value?.turns === "number" && value.bot in bots) value.name = botName(value.bot);
    if (Array.isArray(value?.players)) tellApart(value);
    if (value?.id && value.pairs && value.id in section("decks.*")) value.name = section("decks.*")[value.id];
    return value;
  });

/** @param {{pairs: number, turns: number}} score */
export const scoreName = ({ pairs, turns }) =>
  `${t("deck.pairs", { count: pairs })} · ${t("room.turns", { count: turns })}`;
