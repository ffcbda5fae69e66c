// The visitor's own page: their name, all that they have made or joined, their devices, and the ways out.
import { api, href } from "../api.js";
import { forgetLists } from "../carry.js";
import { forgetDrafts } from "../deck/draft.js";
import { mascot } from "../design/mascot.js";
import { h } from "../dom.js";
import { download } from "../download.js";
import { attempts, confirmFirst, doorway, go, link } from "../frame.js";
import { asMe, become, earlier, ended, forgetMe, lookUp, me, renewCookie } from "../identity.js";
import { columns, page, panel } from "../layout.js";
import { classLine, deckLine, joinedLine, myRoomLine } from "../lines.js";
import { callMe, nameField } from "../name.js";
import { thisTab } from "../storage.js";
import { t } from "../words.js";
import { showCode, showKey } from "./key.js";
import { mineWithGuests } from "./mine.js";

/** @param {Element[]} lines */
const list = (lines) => h("ul", { class: "list" }, lines);

/** Draws the page afresh. @param {string} [news] is said at its top */
function again(news) {
  thisTab.set("news", news ?? null);
  go("me", true);
}

/** @param {Visit} visit */
export async function myPage({ show }) {
  const my = await mineWithGuests();
  const news = thisTab.get("news");
  thisTab.set("news", null);
  if (!my) {
    const nobody = !ended() && h("p", { class: "lead" }, t("me.nobody"));
    const ways = [nobody && link("key", t("key.have"), "button primary"), link("", t("trouble.home"), "button")];
    const buttons = await otherPlayers();
    const others = buttons.length > 0 && panel(t("me.others"), h("div", { class: "row" }, buttons));
    return show(...doorway(mascot("hello"), t("me.title"), nobody, h("div", { class: "row" }, ways), others));
  }
  const decks = my.decks.length > 0 ? list(my.decks.map(deckLine)) : h("p", { class: "quiet" }, t("me.noDecks"));
  const classes = [...my.classes.map(classLine), ...(my.joined ?? []).map(joinedLine)];
  show(
    ...page(
      t("me.title"),
      news && h("p", { class: "notice", role: "status" }, news),
      columns(
        [
          naming(my),
          my.rooms.length > 0 && panel(t("me.rooms"), list(my.rooms.map(myRoomLine))),
          panel(t("me.decks"), decks, link("new-deck", t("home.newDeck"), "button")),
          panel(t("me.classes"), classes.length > 0 && list(classes), link("new-class", t("class.start"), "button")),
        ],
        [devices(my, await otherPlayers()), leaving(my)],
      ),
    ),
  );
}

/** @param {Mine} my */
function naming(my) {
  const name = nameField();
  const { alert, attempt } = attempts();
  const onsubmit = attempt(async () => {
    await callMe(name.input.value);
    again(t("me.welcome", { name: me()?.name ?? "" }));
  });
  const form = h("form", { class: "inline", onsubmit }, name.field, h("button", {}, t("me.save")));
  const onclick = attempt(async () => download(await asMe("me/data", { file: true }), "flipside.json"));
  const about = [link(`p/${my.id}`, t("me.scores"), "button"), h("button", { onclick }, t("me.download"))];
  return h("div", { class: "panel" }, form, alert, h("div", { class: "row" }, about));
}

/** @param {Mine} my @param {Element[]} others a button for each who has had this device */
function devices(my, others) {
  const { alert, attempt } = attempts();
  const keepKey = attempt(async () => {
    await showKey();
    my.hasKey = true;
  });
  const buttons = [
    h("button", { onclick: attempt(showCode) }, t("key.another")),
    h("button", { onclick: keepKey }, t("key.keep")),
    link("key", t("key.have"), "button"),
  ];
  const signingOut = [
    careful(
      attempt,
      t("me.signOut"),
      t("me.signOutAsk"),
      () => (my.hasKey ? t("me.signOutCost") : t("me.signOutNoKey")),
      () => depart(my, "tokens"),
    ),
    careful(
      attempt,
      t("me.signOutOthers"),
      t("me.signOutOthersAsk"),
      () => t("me.signOutOthersCost"),
      () => remove("tokens?others=true").then(() => again(t("me.signedOutOthers"))),
    ),
  ];
  const rows = [buttons, others, signingOut].map((row) => row.length > 0 && h("div", { class: "row" }, row));
  // Somebody who is handed the device back must find their way in without looking for it.
  const folded = h(
    "details",
    { open: others.length > 0 },
    h("summary", {}, t("me.devices")),
    h("div", { class: "stack" }, rows, alert),
  );
  return h("div", { class: "panel" }, folded);
}

/** Whoever had the device before somebody signed in on it isn't lost. */
async function otherPlayers() {
  const tokens = earlier().filter(({ id }) => id !== me()?.id);
  const known = await Promise.all(tokens.map(lookUp));
  return known.flatMap((other, i) => {
    if (!other || known.findIndex((first) => first?.id === other.id) < i) return [];
    const onclick = () => {
      become(tokens[i]);
      again(t("me.welcome", { name: other.name }));
    };
    return h("button", { onclick }, t("me.switchTo", { name: other.name }));
  });
}

/** @param {string} path */
async function remove(path) {
  await renewCookie(); // one that is on its way would otherwise outlast this
  await asMe(path, { method: "DELETE" });
}

/** The page is loaded afresh, so that it holds nothing of theirs. @param {Mine} my @param {string} path */
async function depart(my, path) {
  await remove(path);
  await api(`cookie?player=${my.id}`, { method: "DELETE" }).catch(() => {}); // it is good for nothing now
  forgetMe();
  forgetLists();
  forgetDrafts();
  location.replace(href(""));
}

/**
 * A button that asks first.
 * @param {ReturnType<typeof attempts>["attempt"]} attempt @param {string} label @param {string} question
 * @param {() => Child} cost @param {() => Promise<unknown>} act
 */
function careful(attempt, label, question, cost, act) {
  const onclick = (/** @type {Event} */ event) => confirmFirst(question, label, () => attempt(act)(event), cost());
  return h("button", { class: label === t("me.remove") && "danger", onclick }, label);
}

/** @param {Mine} my */
function leaving(my) {
  const { alert, attempt } = attempts();
  const playing = my.rooms.filter((room) => room.phase === "playing" && room.players.some((p) => p?.id === my.id));
  const decks = my.decks.filter(({ adopted }) => !adopted).length;
  const goes = [
    t("me.goes.name"),
    t("me.goes.scores"),
    decks > 0 && t("me.goes.decks", { count: decks }),
    my.classes.length > 0 && t("me.goes.classes", { count: my.classes.length }),
    playing.length > 0 && t("me.goes.games", { count: playing.length }),
    t("me.goes.key"),
  ].filter(Boolean);
  return panel(
    t("me.leaving"),
    careful(
      attempt,
      t("me.remove"),
      t("me.removeAsk"),
      () =>
        h(
          "ul",
          {},
          goes.map((thing) => h("li", {}, thing)),
        ),
      () => depart(my, `players/${my.id}?things=true`),
    ),
    alert,
  );
}
