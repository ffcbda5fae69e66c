// All that the room's page shows is in one State, and these are the ways in which it changes. Nothing here touches
// the page or the network.
import { t } from "../words.js";

/**
 * @typedef {object} Setting What is known of a room before its socket opens.
 * @property {Visit} visit
 * @property {Room} room
 * @property {Server} server
 * @property {import("../cards/decks.js").Faces} faces
 * @property {(code: string, replace?: boolean) => void} enter goes on to another room
 * @property {boolean} [sent] whether the visitor has just been sent here
 * @property {boolean} [tv] whether it is one of a programme of games
 * @property {() => void} [back] to the wall of a class's games, if it was opened from there
 */

/** How long a miss stays up. @typedef {"usual" | "longer" | "tap"} Pace */

/**
 * A turn as it is told beside the cards. A miss has no faces: remembering those is the game.
 * @typedef {{kind: "match" | "miss" | "timeout", seat: number, name: string, faces: string[], run: number}} Told
 */

/**
 * @typedef {object} State
 * @property {Room} room
 * @property {number[]} seats those played from this page
 * @property {{card: number, step: number}[]} flips tapped, and not yet answered
 * @property {(Miss & {until: number})[]} misses still being shown
 * @property {Pace} pace
 * @property {{seat: number, cards: number[], until: number} | null} pair one that has just been found
 * @property {Told[]} told the last few turns, the latest first
 * @property {string} lastMiss names the latest miss shown, as each is shown once
 * @property {number} skew the server's time less performance.now(), as the device's own clock may be wrong
 * @property {number | null} troubled since when the server hasn't been answering
 * @property {boolean} serverBusy whether that is for a reason of its own, and not the link
 * @property {boolean} connected whether any state has come over a socket yet
 * @property {number} watchers
 * @property {Map<number, {emoji: string, until: number}>} reactions by seat
 * @property {{kind: string, seat: number, name: string, timeouts: number, until: number} | null} news what just happened to a seat
 * @property {{card: number, at: number} | null} tapped the last tap that was taken
 * @property {number} changed when a game last began or ended before the visitor's eyes
 * @property {boolean} patient whether they have chosen to go on waiting for somebody who is away
 * @property {DeckSummary | null} elsewhere another deck, on which somebody is waiting
 * @property {Assignment | null} assignment the latest answer to a pupil who waits
 * @property {boolean} settles whether they would play their last opponent again
 * @property {boolean} movingOn whether they want a new one as soon as this game is over
 * @property {number} opened when the page was
 * @property {"watch" | "full" | undefined} watching why the visitor has no seat
 * @property {string} refusal why the server would not start another game
 * @property {number | null} par of a finished game alone
 */

/** @param {Room} room @param {State["watching"]} watching @param {string} lastMiss @returns {State} */
export function newState(room, watching, lastMiss) {
  const now = performance.now();
  return {
    room,
    watching,
    lastMiss,
    seats: [],
    flips: [],
    misses: [],
    pace: "usual",
    pair: null,
    told: [],
    skew: 0,
    troubled: now,
    serverBusy: false,
    connected: false,
    news: null,
    tapped: null,
    changed: -Infinity,
    patient: false,
    elsewhere: null,
    assignment: null,
    settles: false,
    movingOn: false,
    watchers: 0,
    reactions: new Map(),
    opened: now,
    refusal: "",
    par: null,
  };
}

/** Two taps within so many ms are one that was meant, and a slip of the finger. */
export const doubleTap = 500;

/** The second of a double tap would land on whatever has just appeared. @param {State} state */
export const settling = ({ changed }) => performance.now() - changed < doubleTap;

/** @param {State} state @returns {number | undefined} the card that a double tap would play again */
export const justTapped = ({ tapped }) =>
  tapped && performance.now() - tapped.at < doubleTap ? tapped.card : undefined;

/** @param {State} state */
export const serverTime = ({ skew }) => skew + performance.now();

const paces = { usual: 1, longer: 3, tap: Infinity };

/** @param {string[]} faces @returns {number} ms: 1.5 s, and longer for faces that take longer to read */
const readingTime = (faces) => 1500 + 40 * Math.min(Math.max([...faces.join("")].length - 24, 0), 100);

const mostTold = 5;

/** @param {State} state */
export const myTurn = ({ room, seats }) => room.turn !== null && seats.includes(room.turn) && !room.paused;

/** @param {Room} room @returns {number} this turn's face-up card, or -1 */
export const firstCard = ({ grid, owners }) => grid.findIndex((face, card) => face !== null && owners[card] === null);

/** @param {number} cols @param {number} card @returns {string} such as B3 */
export const placeOf = (cols, card) => String.fromCharCode(65 + Math.floor(card / cols)) + ((card % cols) + 1);

/** Who played this game in a seat, whoever has it now. @param {Room} room @param {number} seat */
export const nameOf = (room, seat) =>
  (room.left?.find((left) => left.seat === seat) ?? room.players[seat])?.name || t("common.somebody");

/** Where several share the page, none of them is "you". @param {State} state @param {number | null} seat */
export const isMe = ({ seats }, seat) => seats.length === 1 && seats[0] === seat;

/** @param {State} state @param {StateMessage} message @returns {boolean} whether it has a miss not shown before */
export function advance(state, { room, now, event: { kind, seat, cards = [] } }) {
  for (const leaver of room.left ?? []) leaver.name ||= t("common.somebody"); // they have deleted themselves
  if (room.game !== state.room.game)
    Object.assign(state, {
      misses: [],
      pair: null,
      told: [],
      flips: [],
      news: null,
      refusal: "",
      par: null,
      patient: false,
    });
  if (kind === "flip" && !state.seats.includes(seat ?? -1)) state.tapped = null; // no double tap has a turn inside it
  const wasOver = state.room.phase === "over";
  if (state.connected && wasOver !== (room.phase === "over")) state.changed = performance.now();
  if (!room.players.some((player) => player && !player.online && !player.out) && room.phase !== "over")
    state.patient = state.movingOn = false;
  if (seat !== null && room.phase === "playing" && ["timeout", "resign", "leave", "claim"].includes(kind)) {
    const timeouts = room.players[seat]?.timeouts ?? 0;
    state.news = { kind, seat, name: nameOf(room, seat), timeouts, until: performance.now() + 4000 };
  }
  if (seat !== null && (kind === "match" || kind === "miss" || kind === "timeout")) {
    const faces = kind === "match" ? cards.map((card) => room.grid[card] ?? "") : [];
    const [last] = state.told;
    const run = last?.kind === kind && last.seat === seat ? last.run + 1 : 1;
    state.told = [{ kind, seat, name: nameOf(room, seat), faces, run }, ...state.told.slice(0, mostTold - 1)];
    state.pair = kind === "match" ? { seat, cards, until: performance.now() + readingTime(faces) } : null;
  }
  Object.assign(state, { room, skew: now - performance.now(), connected: true });
  state.flips = state.flips.filter(({ step }) => step >= room.step);
  if (state.flips[0]?.step !== room.step || !myTurn(state)) state.flips = [];

  const miss = `${room.game}:${room.step}`;
  if (!room.miss || state.lastMiss === miss) return false;
  state.lastMiss = miss;
  state.misses.push({ ...room.miss, until: Infinity });
  return true;
}

/**
 * Takes a tap, if it can be a legal flip. A turn's second card needn't wait for its first, and alone no card need wait.
 * @param {State} state @param {number} card @returns {State["flips"][number] | null}
 */
export function tap(state, card) {
  const { room, flips } = state;
  const looking = state.pace === "tap" && state.misses.length > 0;
  if (looking && card !== justTapped(state) && (!myTurn(state) || cardLooks(state)[card].look !== "down")) {
    state.misses = []; // that tap only turns them back
    state.tapped = { card, at: performance.now() };
    return null;
  }
  const allowed = room.players.length === 1 ? 4 : firstCard(room) < 0 ? 2 : 1;
  const taken = room.grid[card] !== null || flips.some((flip) => flip.card === card);
  if (!myTurn(state) || taken || card === justTapped(state) || flips.length >= allowed) return null;
  const flip = { card, step: room.step + flips.length };
  flips.push(flip);
  state.tapped = { card, at: performance.now() };
  state.misses = [];
  return flip;
}

/** A miss's time runs from when it has been drawn, which on a slow device is later than it came. @param {State} state */
export function drawn({ misses, pace }) {
  for (const miss of misses)
    miss.until = Math.min(miss.until, performance.now() + paces[pace] * readingTime(miss.faces));
}

/** Lets go of whatever has been shown for long enough. @param {State} state */
export function expire(state) {
  const now = performance.now();
  state.misses = state.misses.filter(({ until }) => until > now);
  if (state.pair && state.pair.until <= now) state.pair = null;
  if (state.news && state.news.until <= now) state.news = null;
  for (const [seat, { until }] of state.reactions) if (until <= now) state.reactions.delete(seat);
}

/** @param {State} state @returns {number | null} */
export function secondsLeft(state) {
  if (state.room.deadline === null || !state.connected) return null;
  return Math.max(0, (state.room.deadline - serverTime(state)) / 1000);
}

/** Whether the turn is in its last seconds. @param {State} state */
export const urgent = (state) => (secondsLeft(state) ?? Infinity) <= Math.min((state.room.turnSeconds ?? 0) / 3, 10);

/** Those whom a game that hasn't begun is waiting for, if that is all it waits for or one of them is the host. @param {State} state */
export function awaited({ room, seats, connected }) {
  const away = room.players.flatMap((player, seat) =>
    player && !player.online && !seats.includes(seat) ? player : [],
  );
  const searching = room.matched && room.round === 1;
  const named = connected && !searching && (!room.players.includes(null) || away.some(({ host }) => host));
  return named ? away.map(({ name }) => name) : [];
}

/** @param {State} state @returns {import("../cards/board.js").CardLook[]} */
export function cardLooks({ room, flips, misses, pair }) {
  return room.grid.map((face, card) => {
    const owner = room.owners[card];
    const fresh = pair?.cards.includes(card);
    if (owner !== null) return { look: "matched", face, owner, ownerName: nameOf(room, owner), fresh };
    if (face !== null) return { look: "up", face };
    if (flips.some((flip) => flip.card === card)) return { look: "lifted", face: null };
    const miss = misses.find(({ cards }) => cards.includes(card));
    return miss ? { look: "missed", face: miss.faces[miss.cards.indexOf(card)] } : { look: "down", face: null };
  });
}

/** The cards to show large: those of the last turn while they are on show, and then this turn's first. @param {State} state */
export function inTheSpotlight(state) {
  const { room, pair, misses } = state;
  const looks = cardLooks(state);
  const cards = new Set([
    ...((pair ?? misses[misses.length - 1])?.cards ?? []),
    room.phase === "playing" ? firstCard(room) : -1,
  ]);
  return [...cards].flatMap((card) => (looks[card]?.face ? looks[card] : []));
}
