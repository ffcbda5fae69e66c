// The home page: start a game, go back to one, or watch one.
import { api, server } from "./api.js";
import { every, h } from "./dom.js";
import { asset, go, link, panel, storageNotice } from "./frame.js";
import { classLine, deckSummaries, myRoomLine, roomLine, scoreOf, showRooms } from "./lines.js";
import { mine } from "./me/mine.js";
import { starter } from "./start.js";
import { words } from "./words.js";

const say = words.home;

/** @param {Visit} visit */
export async function homePage({ show, signal }) {
  const [settings, my] = await Promise.all([server(), mine().catch(() => null)]); // one can play without the lists
  const own = my?.rooms.filter(worthShowing).map(myRoomLine) ?? [];
  const live = h("ul", { class: "list" });
  document.title = "flipside";
  const classes = my?.classes.map(classLine) ?? [];
  show(
    h(
      "main",
      { class: "page home" },
      h("h1", { tabindex: -1 }, h("img", { src: asset("icon.svg"), alt: "" }), "flipside"),
      h("p", { class: "lead" }, say.tagline),
      storageNotice(),
      own.length > 0 && panel(say.own, latest(own)),
      starter(settings, [...settings.decks, ...deckSummaries(my)]).element,
      codeForm(),
      classes.length > 0 && panel(say.classes, latest(classes)),
      h(
        "nav",
        { class: "links" },
        link("new-deck", say.newDeck),
        !settings.private && link("leaderboards", words.leaderboards.title),
        link("me", words.me.title),
      ),
      !settings.private && panel(say.live, live), // last, so that it moves nothing from under a finger as it changes
    ),
  );
  if (settings.private) return;
  listLive(live);
  every(signal, 3000, () => document.hidden || listLive(live));
}

/** A room whose game is over is worth going back to if it is kept, or somebody waits there. @param {Room} room */
const worthShowing = ({ phase, kept, players }) => phase !== "over" || kept || players.some((p) => p?.rematch);

/** The first few lines, and the way to the rest. @param {Element[]} lines */
function latest(lines) {
  const rest = lines.length > 5 && h("li", {}, link("me", say.all(lines.length)));
  return h("ul", { class: "list" }, lines.slice(0, 5), rest);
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
    const key = code.value.match(/\/key#(\S+)/)?.[1] ?? (/^[a-z\d]{8}$/i.test(typed) && typed);
    if (key) go(`key#${key}`);
    else if (linked) go(linked[0].toLowerCase() + linked.slice(1));
    else if (typed) go(`r/${encodeURIComponent(typed.toUpperCase())}`);
  };
  const field = h("label", { class: "field" }, h("span", {}, say.code), code);
  return h("form", { class: "panel inline code", onsubmit }, field, h("button", {}, say.join));
}

/** @param {Element} into */
async function listLive(into) {
  /** @type {Room[] | undefined} */
  const rooms = (await api("rooms").catch(() => null))?.rooms.slice(0, 8); // the next try is in a moment
  if (!rooms) return;
  const lines = rooms.map((room) => roomLine("w/", room, say.score(scoreOf(room), room.watchers ?? 0)));
  showRooms(into, lines, say.nobody);
}
