// All that is said on the way into a game, and during it. The other pages' words are in later-words.js.

/** @param {number} n @param {string} thing */
export const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

/** Keeps right-to-left text from reordering the sentence round it. @param {string} text */
export const apart = (text) => (/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string[]} names */
const list = (names) => new Intl.ListFormat("en-GB").format(names.map(apart));

/** @typedef {string | null} Who A name, or null for the visitor. */

/** @param {Who} name */
const who = (name) => (name === null ? "You" : apart(name));

export const words = {
  list,
  close: "Close",
  somebody: "Somebody",
  names: {
    first: "Happy Sunny Brave Clever Gentle Jolly Lucky Merry Nimble Quiet Swift Witty Bright Calm Kind".split(" "),
    second: "Acorn Comet Maple Pebble River Cloud Daisy Ember Meadow Willow Biscuit Clover Button Breeze".split(" "),
  },
  levels: { easy: "Easy", medium: "Medium", hard: "Hard", perfect: "Perfect" },

  home: {
    tagline: "Turn two cards, keep the pair.",
    own: "Your games",
    decks: "Your decks",
    classes: "Your classes",
    live: "Playing now",
    nobody: "There is no game to watch just now. On the TV, two bots will play for you.",
    watch: "Watch",
    tv: "Turn on flipside TV",
    waiting: "Waiting for players",
    code: "Have a code?",
    join: "Join",
    newDeck: "Make your own deck",
    together: "For a class or a party",
    togetherHow:
      "Everybody joins with one code, and plays one partner after another. You start it, and see who needs help.",
    /** @param {number} n */
    all: (n) => `See all ${n.toLocaleString("en")}`,
  },
  start: {
    name: "Your name",
    newDeck: "Make your own",
    with: "Who will you play?",
    ways: { friend: "A friend", bot: "A bot", alone: "Just me", device: "Same screen", anyone: "Anyone" },
    hints: {
      friend: "You get a link to send them.",
      bot: "",
      alone: "Find every pair in as few turns as you can.",
      device: "Sit together, and take turns.",
      anyone: "Meet somebody new, with 20 cards. Others can watch.",
    },
    level: "How good is the bot?",
    who: "Who is playing?",
    /** @param {number} n */
    player: (n) => `Player ${n}`,
    add: "Add a player",
    play: "Play",
  },
  options: {
    title: "More choices",
    deck: "Pick your cards",
    grid: "How many cards?",
    seats: "How many players?",
    /** @param {number} n */
    players: (n) => `${n} players`,
    clock: "Time for each turn",
    listed: "Let anyone find this game and watch",
    open: "anyone can watch",
    largest: "As many as fit",
    /** @param {number} rows @param {number} cols */
    size: (rows, cols) => `${rows * cols} cards`,
    /** @param {number} n */
    seconds: (n) => (n ? `${n} seconds` : "No hurry"),
    pace: "Gentle play: wrong cards stay up",
    paces: { usual: "For a moment", longer: "For longer", tap: "Until I tap" },
    places: "Name the cards, such as B3",
  },
  share: {
    copy: "Copy link",
    copied: "Copied",
    copyByHand: "Now copy it",
    send: "Share…",
    qr: "QR code of the link",
    localOnly:
      "This link works on this computer only. To mend that, open this page by the computer's network address, or start flipside with --public-url.",
  },
  door: {
    title: "You're invited",
    /** @param {string[]} names */
    from: (names) =>
      `${names.length ? `Play with ${list(names)}. ` : ""}Turn two cards at a time, and keep the pairs that you find.`,
    watch: "Just watch",
    twoTabs: "This game is open in another tab",
    twoTabsAsk: "Carry on here, or join as another player to try a match against yourself.",
    here: "Carry on here",
    another: "Join as another player",
    moved: "This game has moved to another tab or device.",
  },
  room: {
    /** @param {string} code */
    title: (code) => `Room ${code}`,
    board: "Cards",
    players: "Players",
    connecting: "Connecting…",
    reconnecting: "Reconnecting…",
    reconnectingSafe: "Reconnecting… Your game is safe.",
    reconnectingClock: "Reconnecting… The clock may still be running.",
    serverBusy: "Reconnecting… The server is having trouble.",
    full: "This room is full, so you are watching.",
    yourTurn: "Your turn",
    secondCard: "Now find its partner",
    tapToHide: "Tap a card to turn them back",
    /** @param {Who} name */
    pairFor: (name) => (name === null ? "A pair! Go again" : `A pair for ${apart(name)}!`),
    /** @param {string} name */
    turnOf: (name) => `${apart(name)}'s turn`,
    /** @param {string} name */
    away: (name) => `Waiting for ${apart(name)} to come back`,
    /** @param {number} n */
    seconds: (n) => `${n} s`,
    hurry: "10 seconds left.",
    /** @param {number} n */
    watchers: (n) => `${n} watching`,
    /** @param {number} pairs @param {number} turns */
    score: (pairs, turns) => `${count(pairs, "pair")} · ${count(turns, "turn")}`,
    /** The word that follows the number. @param {number} n */
    pairs: (n) => (n === 1 ? "pair" : "pairs"),
    /** @param {number} n */
    turns: (n) => count(n, "turn"),
    /** @param {number} n */
    wins: (n) => `${count(n, "game")} won`,
    tags: { you: "you", away: "away", out: "out", left: "left" },
    /** @param {number} seconds until the others can stop waiting */
    awayFor: (seconds) => `away · ${seconds} s`,
    /** @param {number} n in a row */
    timeouts: (n) => `too slow ${n}/3`,
    freeSeat: "Free seat",
    mute: "Sound off",
    speak: "Read the cards aloud",
    /** @param {number} n @param {number} all */
    pictures: (n, all) => `Fetching the pictures: ${n} of ${all}`,
    enlarge: "Fill the screen",
    menu: "Menu",
    watchLink: "A link for people to watch",
    resign: "Give up",
    resignAsk: "Give up this game?",
    leave: "Leave the room",
    leaveAsk: "Leave this room?",
    home: "Go home",
    homeAsk: "Leave the game for now?",
    react: "Reactions",
    reactions: { "👋": "Hello", "👍": "Good one", "👏": "Well played", "😮": "Wow", "😅": "Oops", "🤔": "Hmm" },
  },
  /** What it would mean to go. */
  cost: {
    /** @param {string} name */
    wins: (name) => `You lose this game, and ${apart(name)} wins.`,
    out: "You lose this game, and the others play on.",
    calledOff: "The game stops, and nobody wins.",
    seat: "Somebody else can then have your seat.",
    kept: "The game waits for you, under Your games.",
    clock: "The clock runs on, too.",
    /** @param {string[]} names */
    claim: (names) => `Your seat is kept, but after 30 seconds ${list(names)} can end the game and win.`,
  },
  /** Somebody is away during a game. */
  absence: {
    /** @param {string[]} names */
    begun: (names) =>
      `${list(names)} ${names.length === 1 ? "is" : "are"} away. After 30 seconds you can stop waiting.`,
    /** @param {string[]} names */
    long: (names) => `${list(names)} ${names.length === 1 ? "has" : "have"} been away for over 30 seconds.`,
    win: "Take the win",
    playOn: "Play on without them",
    off: "End with no winner",
    wait: "Go on waiting",
    stop: "Stop waiting",
  },
  /** Somebody has gone between games. */
  substitutes: { nobody: "Play on", start: "Start now", guest: "Invite somebody", bot: "Play a bot" },
  card: {
    /** @param {string} place */
    hidden: (place) => `${place}, face down`,
    /** @param {string} place @param {string} face */
    shown: (place, face) => `${place}, ${face}`,
    /** @param {string} place @param {string} face @param {string} owner */
    matched: (place, face, owner) => `${place}, ${face}, matched by ${owner}`,
  },
  /** What a screen reader is told. Cards come as "B3, otter". @type {Record<string, (name: Who, cards: string[]) => string>} */
  events: {
    flip: (name, cards) => `${who(name)} flipped ${cards[0]}.`,
    match: (name, cards) => `${who(name)} found a pair: ${cards.join(" and ")}.`,
    miss: (name, cards) => `${who(name)} missed: ${cards.join(" and ")}.`,
    claim: (name) => `${who(name)} stopped waiting.`,
    resign: (name) => `${who(name)} gave up.`,
    leave: (name) => `${who(name)} left.`,
    offline: (name) => `${who(name)} lost the connection.`,
    join: (name) => `${who(name)} joined.`,
    rematch: (name) => `${who(name)} asked to play again.`,
    choose: (name) => `${who(name)} chose other cards.`,
    start: () => "The game has begun.",
  },
  /** @param {Who} name @param {number} n in a row */
  timedOut: (name, n) => `${who(name)} ran out of time (${n} of 3 in a row).`,
  waiting: {
    invite: "Invite a friend",
    link: "Invite link",
    how: "Send this link, or let them scan it. The game starts when everyone is here.",
    code: "Or tell them this code:",
    scan: "Scan this to play",
    /** @param {string} site */
    orType: (site) => `Or go to ${site} and type this code:`,
    forPlayers: "Waiting for players",
    /** @param {string[]} names */
    forThose: (names) => `Waiting for ${list(names)}`,
    /** @param {string[]} names */
    steppedAway: (names) =>
      `${list(names)} ${names.length === 1 ? "isn't" : "aren't"} here just now. Keep this page open, and the game starts as soon as everyone is.`,
    /** @param {string} deck */
    elsewhere: (deck) => `Somebody is waiting to play ${deck}.`,
    /** @param {string} deck */
    playThere: (deck) => `Play ${deck} with them`,
    searching: "Looking for a player…",
    classmate: "Waiting for a classmate…",
    nobody: "Nobody has come yet. Keep waiting, or play a bot:",
    addBot: "Or give a seat to a bot:",
    cancel: "Cancel",
  },
  result: {
    aborted: "Nobody wins",
    draw: "It's a draw",
    /** @param {Who} name */
    wins: (name) => (name === null ? "You win!" : `${apart(name)} wins!`),
    /** @param {number} turns */
    solved: (turns) => `All found in ${count(turns, "turn")}!`,
    over: "Game over",
    /** @param {number} par */
    par: (par) => `A perfect memory needs about ${count(Math.round(par), "turn")}.`,
    /** What goes with each of the mascot's moods. */
    cheer: { win: "Well done!", loss: "Good try!", draw: "So close!", puzzled: "", hello: "" },
    fold: "Show the cards",
    /** @param {string[]} names */
    asked: (names) => `${list(names)} would like to play again.`,
    /** @param {string[]} names */
    left: (names) => `${list(names)} ${names.length === 1 ? "has" : "have"} left.`,
    full: "The server is full, so it can't start another game just now. Please try again later.",
    /** @param {string[]} names */
    closed: (names) => `${list(names)} ${names.length === 1 ? "has" : "have"} closed the game.`,
    /** Why a game ended. @param {string | undefined} ending @param {Who[]} losers none if it was called off */
    why(ending, losers) {
      const loser = losers.length === 1 ? who(losers[0]) : "The last of the others";
      const were = loser === "You" ? "were" : "was";
      const sentences = {
        pairs: "Every pair was found.",
        class: "The lesson is over, so the game ends here.",
        turns: "The game reached its limit of turns.",
        resign: losers.length ? `${loser} gave up.` : "It counts for nobody.",
        timeout: losers.length
          ? `${loser} ran out of time three turns in a row.`
          : "Time ran out three turns in a row.",
        claim: losers.length
          ? `${loser} ${were} away for too long.`
          : "Somebody was away for too long. It counts for nobody.",
      };
      return /** @type {Record<string, string>} */ (sentences)[ending ?? ""] ?? "";
    },
    again: "Play again",
    waiting: "Waiting for the others…",
    newOpponent: "Somebody new",
    review: "Look back",
    home: "Home",
    sit: "Join in",
  },
  /** A turn, for those who watch. */
  watch: {
    turns: "The last turns",
    /** @param {string} name @param {string[]} faces @param {number} run of pairs in a row */
    match: (name, faces, run) =>
      `${apart(name)} found ${run > 1 ? "another" : "a pair"}: ${list([...new Set(faces)])}.`,
    /** @param {string} name */
    miss: (name) => `${apart(name)} missed.`,
    /** @param {string} name */
    timeout: (name) => `${apart(name)} ran out of time.`,
  },
  tv: { title: "flipside TV", playToo: "Play too!", next: "The next game is on its way." },
  keep: {
    keep: "Keep this room",
    how: "Its link and its count of wins then last for a year after your last game, and you can change the cards between games.",
    stop: "Stop keeping this room",
    tag: "Kept",
    kept: "This room is kept.",
    change: "Change cards",
    changeTitle: "Cards for the next game",
    choose: "Use these",
    /** @param {string | undefined} deck if its name is known @param {number} rows @param {number} cols */
    next: (deck, rows, cols) => `Next game: ${deck ?? "a deck of your own"}, ${rows} × ${cols}.`,
  },
  // These go on in later-words.js.
  class: {
    start: "Start a class",
    back: "Back to the class",
    asPupil: "You have joined",
    paused: "Pause",
    pausedHow: "Look at your teacher. The game will go on from here.",
    over: "The lesson is over.",
    noLoss: "You can have a new partner, and this game counts as won.",
    newPartner: "Find a new partner",
    /** @param {string} name */
    playLast: (name) => `Play ${apart(name)} again`,
    orBot: "Nobody new is free. Keep waiting, or play a bot:",
    wall: "All games",
  },
  review: {
    /** @param {string[]} cards */
    cards: (cards) => (cards.length ? `${cards.map(apart).join(" and ")}.` : ""),
  },
  me: {
    title: "My page",
    aClass: "A class",
    /** @param {number} time */
    when: (time) =>
      new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" }),
  },
  key: {
    have: "I have a key or a code",
  },
  leaderboards: {
    title: "Top players",
  },
  deck: {
    /** @param {number} n */
    pairs: (n) => count(n, "pair"),
  },
  trouble: {
    title: "Sorry",
    retry: "Try again",
    home: "Start a new game",
    storage:
      "This browser doesn't let flipside remember you. You can still play: keep this tab open to keep your seat.",
    slow: "Waiting for the server…",
    wrongOrigin:
      "The server doesn't take live connections from pages at this address. Whoever runs it should set --public-url to this address, or have the proxy pass the Host header on.",
    noSockets:
      "The server answers, but the live connection is blocked: a proxy on the way doesn't pass WebSockets. Try another network, or ask whoever runs this server to pass the Upgrade header.",
  },
  errors: {
    unavailable: "The server can't be reached just now. Check your connection, and try again.",
    room_not_found: "There is no room with that code. It may be mistyped, or the room may have expired.",
    game_not_found: "There is no review of that game. It may not be over yet, or it may have expired.",
    deck_not_found: "There is no such deck. It may have been deleted, or have expired.",
    class_not_found: "There is no such class. Ask your teacher for a new link.",
    class_closed: "The class isn't playing just now.",
    class_locked: "The door of this class is locked. Ask your teacher to let you in.",
    removed: "The teacher has taken you out of this class.",
    player_not_found: "There is no such player.",
    not_found: "There is no such page.",
    damaged: "This can't be opened, because its record on the server is damaged.",
    store_full: "The server is full, and takes nothing new for now. Please try again later.",
    bad_key: "That key or code is wrong, or no longer works. A code works once, for 10 minutes.",
    too_large: "That is too large. A list can be 1 MB at most.",
  },
};
