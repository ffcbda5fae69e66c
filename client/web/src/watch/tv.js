// A page to leave on: one public game after another, and two bots while there is none.
import { api, server } from "../api.js";
import { facesOf } from "../cards/decks.js";
import { every, h } from "../dom.js";
import { enter } from "../room/enter.js";
import { play, run } from "../room/play.js";
import { newState } from "../room/state.js";
import { qrTo, siteName } from "../share.js";
import { t } from "../words.js";
import { linger, Programme } from "./programme.js";

/** @typedef {import("../room/state.js").Setting} Setting */

/** @param {Visit} visit */
export async function tvPage(visit) {
  const settings = await server();
  const invitation = h("p", {}, h("b", {}, t("tv.playToo")), siteName(settings));
  const advert = h("div", { class: "advert" }, qrTo(settings, ""), invitation);
  const programme = new Programme();
  /** What is on: a room's code, or "" for the bots. It is null if that has ended, or failed. @type {string | null} */
  let on = null;
  /** The id of the last game that was listed as it came on. */
  let game = "";
  let showing = new AbortController();
  visit.signal.addEventListener("abort", () => showing.abort());

  /** Takes off what is on, but only once the next is ready. @param {Room} room @returns {Promise<Setting>} */
  async function change(room) {
    const faces = await facesOf(room.deck);
    showing.abort();
    showing = new AbortController();
    if (visit.signal.aborted) showing.abort();
    return { visit: { ...visit, signal: showing.signal }, room, server: settings, faces, enter, tv: true, advert };
  }

  async function tune() {
    /** @type {Listing[]} */
    const rooms = (await api("rooms")).rooms;
    const code = programme.choose(rooms, performance.now());
    const room = rooms.find((room) => room.code === code);
    if (code === on && (!room || room.game === game)) return;
    if (room) play(await change(room), [], "watch");
    else {
      /** @type {StateMessage[]} */
      const states = (await api("exhibition")).states;
      exhibit(await change(states[0].room), states, () => {
        on = null;
      });
    }
    on = code;
    game = room?.game ?? "";
  }

  await tune();
  let tuning = false;
  every(visit.signal, 2000, async () => {
    if (tuning || document.hidden) return;
    tuning = true;
    await tune().catch(() => {}); // nobody is there to press a button, so it just tries again
    tuning = false;
  });
}

/** Shows a game that came whole, at the pace at which it was played. @param {Setting} setting @param {StateMessage[]} states @param {() => void} done */
function exhibit(setting, states, done) {
  const { signal } = setting.visit;
  const { take } = run(setting, newState({ room: setting.room }, [], "watch", "", performance.now()), signal, {});
  let due = 0;
  function tick() {
    if (performance.now() < due) return;
    const message = states.shift();
    if (!message) return done();
    take(["heard", 0, message, true]);
    due = performance.now() + (states.length > 0 ? states[0].now - message.now : linger);
  }
  tick();
  every(signal, 100, tick);
}
