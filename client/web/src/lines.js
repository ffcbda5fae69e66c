// The lines of lists: rooms, decks and classes.

import { date } from "./date.js";
import { h } from "./dom.js";
import { link } from "./frame.js";
import { me } from "./identity.js";
import { kept } from "./storage.js";
import { list, namesOf, number, section, t } from "./words.js";

/** @param {string} path @param {string} name @param {string} detail */
const line = (path, name, detail) =>
  h("li", {}, link(path, [h("span", { dir: "auto" }, name), h("small", {}, detail)]));

/** A class is listed with its deck's English name, which for a built-in one is its id but for the case. @param {string} name */
const builtInName = (name) => String(new Map(Object.entries(section("decks.*"))).get(name.toLowerCase()) ?? name);

/** @param {Mine["decks"][number]} deck */
export const deckLine = ({ id, name, pairs }) => line(`d/${id}`, name, t("deck.pairs", { count: pairs }));

/** @param {Mine["classes"][number]} made */
export const classLine = ({ id, name, deckName, made }) =>
  line(
    `c/${id}/teacher`,
    name || builtInName(deckName) || t("me.aClass"),
    date(made, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" }),
  );

/** @param {Mine["classes"][number]} joined */
export const joinedLine = ({ id, name, deckName }) =>
  line(`c/${id}`, name || builtInName(deckName) || t("me.aClass"), t("class.asPupil"));

/** @param {string} path @param {Room} room @param {string} detail */
export function roomLine(path, room, detail) {
  const names = [...room.players, ...(room.kept ? (room.left ?? []) : [])].flatMap((player) => player?.name || []);
  return line(path + room.code, list(names) || t("room.title", { code: room.code }), detail);
}

/** One of the visitor's own rooms, and how it stands for them. @param {Room} room */
export function myRoomLine(room) {
  const seat = room.players.findIndex((player) => player && player.id === me()?.id);
  const askers = room.players.flatMap((player, other) => (player?.rematch && other !== seat ? player.name : []));
  const details = {
    waiting: t("home.waiting"),
    playing: room.turn === seat ? t("room.yourTurn") : scoreOf(room),
    over: askers.length > 0 ? t("result.asked", namesOf(askers)) : room.kept ? t("keep.tag") : t("result.over"),
  };
  return roomLine(seat < 0 && kept.get("table") === room.code ? "w/" : "r/", room, details[room.phase]);
}

/** @param {Room} room */
export const scoreOf = (room) => room.players.map((player) => number(player?.pairs ?? 0)).join("–");
