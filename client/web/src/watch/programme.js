// Decides what the TV shows, from the list of public games. It touches neither the page nor the network.

/** A game that is over stays on for so many ms, for its result. */
export const linger = 7000;
/** One in which no card has been flipped for so long gives way, until one is. */
const stalledAfter = 45000;

export class Programme {
  /** The room that is on, or "" for none. */
  code = "";
  /** When each listed game was last seen to move. @type {Map<string, {step: number, at: number}>} */
  _moved = new Map();
  _lastListed = 0;

  /** @param {Listing[]} rooms the public list @param {number} now in ms @returns {string} the room to have on */
  choose(rooms, now) {
    this._moved = new Map(
      rooms.map(({ code, step }) => {
        const before = this._moved.get(code);
        return [code, before?.step === step ? before : { step, at: now }];
      }),
    );
    const lively = rooms.filter(({ code }) => now - (this._moved.get(code)?.at ?? 0) < stalledAfter);
    const listed = this._moved.has(this.code);
    if (listed) this._lastListed = now;
    const [best] = lively.sort((a, b) => people(b) - people(a) || b.watchers - a.watchers);
    const asGood = lively.some((room) => room.code === this.code && people(room) === people(best));
    if (listed ? asGood : this.code && now - this._lastListed < linger) return this.code;
    this.code = best?.code ?? "";
    this._lastListed = now;
    return this.code;
  }
}

/** A match between people comes before one with a bot, or a game alone. @param {Room} room */
const people = ({ players }) => Math.min(players.filter((player) => player && !player.bot).length, 2);
