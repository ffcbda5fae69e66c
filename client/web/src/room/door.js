// What a room's link leads to: a seat, one tap away from one, or a place to watch from.
import { api, picturesOf, server } from "../api.js";
import { h } from "../dom.js";
import { go, link, page, storageNotice } from "../frame.js";
import { arrive, me, standApart } from "../identity.js";
import { playForm } from "../name.js";
import { recall } from "../storage.js";
import { words } from "../words.js";
import { play } from "./play.js";
import { claimedElsewhere } from "./tabs.js";

const say = words.door;

/** The room that the visitor has just asked for, where they needn't be asked again. */
let expected = "";

/** @param {string} code @param {boolean} [replace] */
export function enter(code, replace) {
  expected = code;
  go(`r/${code}`, replace);
}

/** @param {Visit} visit @returns {Promise<import("./state.js").Setting>} */
async function look(visit) {
  const [room, settings] = await Promise.all([api(`rooms/${visit.id}`), server()]);
  return { visit, room, server: settings, pictures: await picturesOf(room.deck), enter };
}

/** @param {Visit} visit */
export async function watchPage(visit) {
  play(await look(visit), [], "watch");
}

/** @param {Visit} visit */
export async function invitePage(visit) {
  const [setting] = await Promise.all([look(visit), arrive()]);
  const { room } = setting;
  const invited = expected === room.code;
  expected = "";
  const player = me();
  const seat = room.players.find((sitter) => sitter && sitter.id === player?.id);
  if (player && seat?.online && !invited && (await claimedElsewhere(room.code + player.id))) askWhichTab(setting);
  else if (player && (seat || invited)) sit({ ...setting, sent: invited });
  else if (hasRoom(room)) askName(setting);
  else play(setting, [], "full");
}

/** Before the first flip, the server may give away a seat whose player has gone. @param {Room} room */
function hasRoom({ phase, players, grid }) {
  const unplayed = phase !== "over" && grid.every((face) => !face) && players.every((p) => !p?.turns);
  return (phase !== "playing" && players.includes(null)) || (unplayed && players.some((p) => p && !p.online));
}

/** @param {import("./state.js").Setting} setting */
function sit(setting) {
  const player = /** @type {Identity} */ (me());
  const shared = recall("rooms").find(({ id, host }) => id === setting.room.code && host === player.id);
  play(setting, [player, ...(shared?.guests ?? [])]);
}

/** @param {import("./state.js").Setting} setting */
function askName(setting) {
  const { room, visit } = setting;
  const form = playForm(() => sit(setting));
  const hosts = room.players.flatMap((player) => player?.name ?? []);
  const watch = h("p", { class: "links" }, link(`w/${room.code}`, say.watch));
  visit.show(...page(say.title, h("p", { class: "lead" }, say.from(hosts)), form, storageNotice(), watch));
}

/** @param {import("./state.js").Setting} setting */
function askWhichTab(setting) {
  const { room, visit } = setting;
  const another = () => {
    standApart();
    go(`r/${room.code}`, true);
  };
  const buttons = [
    h("button", { class: "primary", onclick: () => sit(setting) }, say.here),
    h("button", { onclick: another }, say.another),
  ];
  visit.show(...page(say.twoTabs, h("p", { class: "lead" }, say.twoTabsAsk), h("div", { class: "row" }, buttons)));
}
