// What a room's link leads to: a seat, one tap away from one, or a place to watch from.
import { api, server } from "../api.js";
import { laterScript } from "../bundles.js";
import { facesOf } from "../cards/decks.js";
import { fan } from "../cards/miniature.js";
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { doorway, go, link, pointIcon, storageNotice } from "../frame.js";
import { arrive, ended } from "../identity.js";
import { playForm } from "../name.js";
import { namesOf, sentences, t } from "../words.js";
import { enter, isExpected } from "./enter.js";
import { rulesNews } from "./keep.js";
import { play } from "./play.js";
import { playersIn } from "./sharing.js";
import { dialAhead } from "./socket.js";
import { claimedElsewhere } from "./tabs.js";

/** All of a setting but its faces, which nobody waits for before they are asked their name. @typedef {Omit<import("./state.js").Setting, "faces">} Threshold */

/** @param {Visit} visit @returns {Promise<Threshold>} */
async function look(visit) {
  const [room, settings] = await Promise.all([api(`rooms/${visit.id}`), server()]);
  facesOf(room.deck);
  pointIcon(room);
  return { visit, room, server: settings, enter };
}

/** @param {Threshold} setting @param {Identity[]} players @param {import("./state.js").State["watching"]} [watching] */
async function goIn(setting, players, watching) {
  const { visit } = setting;
  const knock = () =>
    look(visit).then(
      (now) => askName(now, t("door.wentOn")),
      () => go(`r/${visit.id}`, true),
    );
  play({ ...setting, knock, faces: await facesOf(setting.room.deck) }, players, watching);
}

/** @param {Visit} visit */
export async function watchPage(visit) {
  await goIn(await look(visit), [], "watch");
}

/** @param {Visit} visit */
export async function invitePage(visit) {
  const [setting] = await Promise.all([look(visit), arrive()]);
  const { room } = setting;
  const invited = isExpected(room.code);
  const [player, guest] = playersIn(room.code);
  const seat = room.players.find((sitter) => sitter && sitter.id === player?.id);
  if (player && seat?.online && !invited && (await claimedElsewhere(room.code + player.id)))
    visit.show(...(await laterScript()).whichTab(room, () => sit(setting)));
  else if (seat?.shared && !guest && room.phase === "playing")
    visit.show(...(await laterScript()).sharedElsewhere(room, player));
  else if (player && (seat || invited)) await sit({ ...setting, sent: invited });
  else if (room.class) go(`c/${room.class}`, true);
  else if (isEmpty(room)) visit.show(...(await laterScript()).emptyRoom(room, () => askName(setting)));
  else if (hasRoom(room)) askName(setting);
  else if (ended()) visit.show(...doorway(mascot("puzzled"), t("room.title", { code: room.code }), watchLink(room)));
  else if (player && room.players.some((p) => p?.bot))
    await sit(setting); // it makes way for whoever has played here
  else await goIn(setting, [], "full");
}

/** Before the first flip, the server may give away a seat whose player has gone. @param {Room} room */
function hasRoom({ phase, players, grid }) {
  const unplayed = phase !== "over" && grid.every((face) => !face) && players.every((p) => !p?.turns);
  return players.includes(null) || (unplayed && players.some((p) => p && !p.online));
}

/** Whether everybody has left. @param {Room} room */
const isEmpty = ({ cancelled, left, players }) => (cancelled || left) && players.every((p) => !p || p.bot);

/** @param {Threshold} setting */
const sit = (setting) => goIn(setting, playersIn(setting.room.code));

/** @param {Room} room */
const watchLink = ({ code }) => h("p", { class: "links" }, link(`w/${code}`, t("door.watch")));

/** @param {Threshold} setting @param {string} [news] */
function askName(setting, news) {
  const { room, visit } = setting;
  const hosts = room.players.flatMap((player) => player?.name ?? []);
  const form = playForm(() => sit(setting), hosts);
  form.addEventListener("submit", () => dialAhead(room.code), { once: true });
  const how = sentences(
    news ?? (hosts.length > 0 && t("door.with", namesOf(hosts))),
    room.phase === "playing" && (news || room.players.includes(null))
      ? t("room.youWait")
      : rulesNews(room) || t("door.how"),
  );
  const scene = [mascot("hello"), fan(setting.server.decks.find(({ id }) => id === room.deck)?.sample)];
  visit.show(
    ...doorway(scene, t("door.title"), h("p", { class: "lead" }, how), form, storageNotice(), watchLink(room)),
  );
}
