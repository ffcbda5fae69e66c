// A class: the pupil's way in, and the teacher's view of it.
import { api, Refusal, server } from "../api.js";
import { fan } from "../cards/miniature.js";
import { mascot } from "../design/mascot.js";
import { every, h, refill, table } from "../dom.js";
import { attempts, columns, doorway, page, panel } from "../frame.js";
import { arrive, asMe, me } from "../identity.js";
import { words } from "../later-words.js";
import { roomLine, scoreOf, showRooms } from "../lines.js";
import { keyOffer } from "../me/key.js";
import { mine } from "../me/mine.js";
import { playForm } from "../name.js";
import { enter } from "../room/door.js";
import { shareBox } from "../share.js";

const say = words.class;

/** @param {Visit} visit */
export async function pupilPage({ id, show }) {
  await Promise.all([api(`classes/${id}`), arrive()]);
  const form = playForm(async () => enter((await asMe("match", { body: { class: id } })).code));
  show(...doorway([mascot("hello"), fan()], say.join, h("p", { class: "lead" }, say.joinHow), form));
}

/** @param {Visit} visit */
export async function teacherPage({ id, show, signal }) {
  const [settings, my] = await Promise.all([server(), mine(), api(`classes/${id}`)]);
  if (!my) throw new Refusal("forbidden", say.teacherOnly); // a teacher on a new device shouldn't be made a new player
  const report = () => api(`classes/${id}/report`, { token: me()?.token });
  /** @type {ClassReport} */
  const first = await report();
  const deckName = my.classes.find((made) => made.id === id)?.deckName;
  const [matches, results, slipped] = [h("ul", { class: "list" }), h("div", { class: "ranked" }), h("div")];
  const nothing = () => h("p", { class: "quiet" }, say.none);
  const { rank, player, games, wins, perPair, slips } = words.columns;

  /** @param {ClassReport} report */
  function render({ rooms, pupils, slips: pairs }) {
    const lines = rooms.map((room) =>
      roomLine("w/", room, room.phase === "waiting" ? words.home.waiting : scoreOf(room)),
    );
    showRooms(matches, lines, say.noMatches);
    const standings = pupils.map((p) => [
      p.rank,
      h("bdi", {}, p.name || words.somebody),
      p.games,
      p.wins,
      p.pairs ? (p.turns / p.pairs).toFixed(2) : "–",
    ]);
    refill(results, pupils, () =>
      pupils.length > 0 ? table([rank, player, games, wins, perPair], standings) : nothing(),
    );
    const hardest = pairs.map(({ pair, slips }) => [...pair.map((face) => h("bdi", {}, face)), slips]);
    refill(slipped, pairs, () => (pairs.length > 0 ? table([...words.deck.sides, slips], hardest) : nothing()));
  }

  const { alert, attempt } = attempts();
  const download = attempt(async () => {
    const url = URL.createObjectURL(await asMe(`classes/${id}/results.csv`, { file: true }));
    h("a", { href: url, download: "results.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
  });
  render(first);
  show(
    ...page(
      deckName ? say.title(deckName) : words.me.aClass,
      !my.hasKey && keyOffer(words.key.offerForClass),
      columns(
        [
          h("div", { class: "poster" }, panel(say.link, shareBox(settings, `c/${id}`, say.link))),
          h("button", { onclick: download }, say.download), // before the lists, which move things as they grow
          alert,
        ],
        [
          panel(say.matches, matches),
          panel(say.results, results),
          panel(say.slips, slipped),
          h("p", { class: "quiet" }, say.keep),
        ],
      ),
    ),
  );
  every(signal, 2000, () => document.hidden || report().then(render, () => {})); // there is a next time
}
