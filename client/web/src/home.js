// The home page: start a game, go back to one, or watch one.
import { api, refused, server } from "./api.js";
import { every, h, refill } from "./dom.js";
import { asset, go, link, panel, storageNotice } from "./frame.js";
import { me } from "./identity.js";
import { starter } from "./start.js";
import { forget, recall } from "./storage.js";
import { words } from "./words.js";

const say = words.home;

/** @param {Visit} visit */
export async function homePage({ show, signal }) {
  const [settings, own] = await Promise.all([server(), ownGames()]);
  const live = h("ul", { class: "list" });
  const player = me();
  document.title = "flipside";
  const classes = recall("classes").map(({ id, name }) => h("li", {}, link(`c/${id}/teacher`, h("bdi", {}, name))));
  show(
    h(
      "main",
      { class: "page home" },
      h("h1", { tabindex: -1 }, h("img", { src: asset("icon.svg"), alt: "" }), "flipside"),
      h("p", { class: "lead" }, say.tagline),
      storageNotice(),
      own.length > 0 && panel(say.own, h("ul", { class: "list" }, own)),
      starter(settings, [...settings.decks, ...recall("decks")]).element,
      codeForm(),
      classes.length > 0 && panel(say.classes, h("ul", { class: "list" }, classes)),
      h(
        "nav",
        { class: "links" },
        link("new-deck", say.newDeck),
        !settings.private && link("leaderboards", words.leaderboards.title),
        player && link(`p/${player.id}`, say.profile),
      ),
      !settings.private && panel(say.live, live), // last, so that it moves nothing from under a finger as it changes
    ),
  );
  if (settings.private) return;
  listLive(live);
  every(signal, 3000, () => document.hidden || listLive(live));
}

function codeForm() {
  const code = h("input", {
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [address] = code.value.split(/[?#]/); // a whole link will do too, whatever an app has added to it
    const linked = address.match(/.*\/([rwcdg]\/[a-z\d]+)/i)?.[1];
    const typed = address.replace(/[\s/-]/g, "");
    if (linked) go(linked[0].toLowerCase() + linked.slice(1));
    else if (typed) go(`r/${encodeURIComponent(typed.toUpperCase())}`);
  };
  const field = h("label", { class: "field" }, h("span", {}, say.code), code);
  return h("form", { class: "panel inline code", onsubmit }, field, h("button", {}, say.join));
}

/** @param {string} path @param {Room} room @param {string} detail */
export function roomLine(path, room, detail) {
  const names = words.list(room.players.flatMap((player) => player?.name ?? []));
  return h("li", {}, link(path + room.code, [h("span", {}, names), h("small", {}, detail)]));
}

/** @param {Element} list @param {Element[]} lines from roomLine @param {string} none is said if there are none */
export function showRooms(list, lines, none) {
  const shown = lines.map((line) => [line.querySelector("a")?.href, line.textContent]);
  refill(list, shown, () => (lines.length > 0 ? lines : h("li", { class: "quiet" }, none)));
}

/** @param {Room} room */
export const scoreOf = (room) => room.players.map((player) => player?.pairs ?? 0).join("–");

async function ownGames() {
  /** @type {(Room | null)[]} */
  const rooms = await Promise.all(
    recall("rooms").map(({ id }) =>
      api(`rooms/${id}`).catch((error) => {
        if (refused(error, "room_not_found")) forget("rooms", id);
        return null;
      }),
    ),
  );
  return rooms.flatMap((room) => {
    const seat = room?.players.findIndex((player) => player && player.id === me()?.id) ?? -1;
    if (!room || seat < 0) return [];
    if (room.phase === "over") {
      const askers = room.players.flatMap((player, other) => (player?.rematch && other !== seat ? player.name : []));
      return askers.length > 0 ? [roomLine("r/", room, words.result.asked(askers))] : [];
    }
    const detail = room.phase === "waiting" ? say.waiting : room.turn === seat ? words.room.yourTurn : scoreOf(room);
    return [roomLine("r/", room, detail)];
  });
}

/** @param {Element} into */
async function listLive(into) {
  /** @type {Room[] | undefined} */
  const rooms = (await api("rooms").catch(() => null))?.rooms.slice(0, 8); // the next try is in a moment
  if (!rooms) return;
  const lines = rooms.map((room) => roomLine("w/", room, say.score(scoreOf(room), room.watchers ?? 0)));
  showRooms(into, lines, say.nobody);
}
