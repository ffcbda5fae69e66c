// All that the room's page shows is in one State, and these are the ways to read it. Only step.js changes it.
import { doubleTap } from "../taps.js";
import { t } from "../words.js";
import { remindersFor } from "./help.js";

/**
 * @typedef {object} Setting What is known of a room before its socket opens.
 * @property {Visit} visit
 * @property {Room} room
 * @property {Server} server
 * @property {import("../cards/decks.js").Faces} faces
 * @property {(code: string, replace?: boolean) => void} enter goes on to another room
 * @property {boolean} [sent] whether the visitor has just been sent here
 * @property {boolean} [tv] whether it is one of a programme of games
 * @property {Element} [advert] stands below the commentary
 * @property {() => void} [knock] shows the room's door again, to somebody whom the others have gone on without
 * @property {() => void} [back] to the wall of a class's games, if it was opened from there
 */

/**
 * A turn as it is told beside the cards. A miss has no faces: remembering those is the game.
 * @typedef {{kind: "match" | "miss" | "timeout", seat: number, faces: string[], run: number}} Told
 */

/**
 * @typedef {object} State Its times are as performance.now() gives them.
 * @property {number} now
 * @property {Room} room
 * @property {boolean} [sent] as in the Setting
 * @property {boolean} [tv] as in the Setting
 * @property {string[]} players the ids of those who play from this page
 * @property {{seat: number | null, live: boolean}[]} sockets theirs, or a spectator's
 * @property {number[]} seats those played from this page
 * @property {{card: number, step: number}[]} flips tapped, and not yet answered
 * @property {(Miss & {until: number})[]} misses still being shown
 * @property {import("../preferences.js").Pace} pace
 * @property {{seat: number, cards: number[], until: number} | null} pair one that has just been found
 * @property {Told[]} told the last few turns, the latest first
 * @property {string} lastMiss names the latest miss shown, as each is shown once
 * @property {number} skew the server's time less performance.now(), as the device's own clock may be wrong
 * @property {number | null} troubled since when the server hasn't been answering
 * @property {boolean} [serverBusy] whether that is for a reason of its own, and not the link
 * @property {boolean} [connected] whether any state has come over a socket yet
 * @property {number} watchers
 * @property {{seat: number, emoji: string, until: number}[]} reactions
 * @property {{kind: string, seat: number, timeouts: number, until: number} | null} news what just happened to a seat
 * @property {{card: number, at: number} | null} tapped the last tap that was taken
 * @property {number} changed when a game last began or ended before the visitor's eyes
 * @property {boolean} [patient] whether they have chosen to go on waiting for somebody who is away
 * @property {DeckSummary | null} elsewhere another deck, on which somebody is waiting
 * @property {Assignment | null} assignment the latest answer to a pupil who waits
 * @property {boolean} [settles] whether they would play their last opponent again
 * @property {boolean} [movingOn] whether they want a new one as soon as this game is over
 * @property {number} opened when the page was
 * @property {"watch" | "full" | "next" | undefined} watching why the visitor has no seat. With next, they will have one in the next game
 * @property {string} refusal why the server would not start another game
 * @property {((names: string[]) => string) | null} verdict says what decided the game that is over. It keeps no name, as they can change
 * @property {number} restUntil when the cards take taps again, after one player at this screen has followed another
 * @property {number} botAdded when the visitor last asked for one
 * @property {number} helpAsked when they last turned somebody's help on or off
 * @property {boolean} [searching] whether a search for an opponent is under way
 * @property {number | null} [hurried] the last deadline that they were warned of
 * @property {boolean} [ready] whether a kept room could deal without those who have gone
 * @property {number} [knocked] the abandoned game's last sign of life, once a seat has been asked for in it
 */

/**
 * @param {Pick<Setting, "room" | "sent" | "tv">} setting
 * @param {string[]} players @param {State["watching"]} watching @param {string} lastMiss @param {number} now
 * @returns {State}
 */
export function newState({ room, sent, tv }, players, watching, lastMiss, now) {
  return {
    now,
    room,
    sent,
    tv,
    players,
    watching,
    lastMiss,
    sockets: [{ seat: null, live: false }],
    seats: [],
    flips: [],
    misses: [],
    pace: "usual",
    pair: null,
    told: [],
    skew: 0,
    troubled: now,
    news: null,
    tapped: null,
    changed: -Infinity,
    restUntil: 0,
    botAdded: -Infinity,
    helpAsked: -Infinity,
    elsewhere: null,
    assignment: null,
    watchers: 0,
    reactions: [],
    opened: now,
    refusal: "",
    verdict: null,
  };
}

/** Whether the cards take no tap just now, as it would have been meant for what was there before. @param {State} state */
export const settling = ({ now, changed, restUntil }) => now - changed < doubleTap || now < restUntil;

/** @param {State} state @returns {number | undefined} the card that a double tap would play again */
export const justTapped = ({ now, tapped }) => (tapped && now - tapped.at < doubleTap ? tapped.card : undefined);

/** @param {State} state */
export const serverTime = ({ now, skew }) => skew + now;

/** @param {State} state */
export const myTurn = ({ room, seats }) => room.turn !== null && seats.includes(room.turn) && !room.paused;

/** @param {Room} room @returns {number} this turn's face-up card, or -1 */
export const firstCard = ({ grid, owners }) => grid.findIndex((face, card) => face !== null && owners[card] === null);

/** Who played this game in a seat, whoever has it now. @param {Room} room @param {number} seat */
export const nameOf = (room, seat) =>
  (room.left?.find((left) => left.seat === seat) ?? room.players[seat])?.name || t("common.somebody");

/** Where several share the page, none of them is "you". @param {State} state @param {number | null} seat */
export const isMe = ({ seats }, seat) => seats.length === 1 && seats[0] === seat;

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
export function cardLooks(state) {
  const { room, flips, misses, pair } = state;
  const reminders = remindersFor(state);
  /** @param {Miss | undefined} shown @param {number} card */
  const faceIn = (shown, card) => shown?.faces[shown.cards.indexOf(card)];
  return room.grid.map((face, card) => {
    const owner = room.owners[card];
    const fresh = pair?.cards.includes(card);
    if (owner !== null) return { look: "matched", face, owner, ownerName: nameOf(room, owner), fresh };
    const [open, reminder] = [room.faces?.[card], faceIn(reminders, card)];
    if (face !== null || flips.some((flip) => flip.card === card))
      return open ? { look: "picked", face: open } : { look: face === null ? "lifted" : "up", face };
    const missed = misses.map((miss) => faceIn(miss, card)).find(Boolean);
    if (missed) return { look: "missed", face: missed };
    if (open) return { look: "open", face: open };
    return reminder ? { look: "reminded", face: reminder } : { look: "down", face: null };
  });
}

/** Whether a card has been turned in play, and not only lies there to be read. @param {import("../cards/board.js").CardLook} look */
export const turned = ({ look }) => /up|picked|missed|matched/.test(look);

/** The cards to show large: those of the last turn while they are on show, and then this turn's first. @param {State} state */
export function inTheSpotlight(state) {
  const { room, pair, misses } = state;
  const looks = cardLooks(state);
  const cards = new Set([
    ...((pair ?? misses[misses.length - 1])?.cards ?? []),
    room.phase === "playing" ? firstCard(room) : -1,
  ]);
  return [...cards].flatMap((card) => (looks[card] && turned(looks[card]) ? looks[card] : []));
}
