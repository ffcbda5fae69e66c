// All that the pages say. To translate flipside, translate this module.

/** @param {number} n @param {string} thing */
const count = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

/** Keeps right-to-left text from reordering the sentence round it. @param {string} text */
const apart = (text) => (/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text);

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
  columns: {
    rank: "Place",
    player: "Player",
    pairs: "Pairs",
    turns: "Turns",
    wins: "Wins",
    games: "Games",
    draws: "Draws",
    slips: "Forgot",
    perPair: "Turns per pair",
  },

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
  review: {
    title: "How the game went",
    lead: "The lead, turn by turn",
    progress: "Pairs found, turn by turn",
    leadHow: "Each line is a player's pairs, less those of the best of the others.",
    how: "Forgot counts the turns on which a player missed a pair that had been shown.",
    /** @param {string} name @param {number} slips */
    forgot: (name, slips) =>
      slips ? `${apart(name)} missed ${count(slips, "pair")} that had been shown.` : `${apart(name)} forgot nothing.`,
    odds: "The chance to win, turn by turn",
    oddsHow: "It is the chance that each would have if both played on and forgot nothing. A draw counts half.",
    /** @param {string} name */
    winning: (name) => `${apart(name)} is winning`,
    /** Why a game of two went as it did. */
    cause: {
      /** @param {string} winner */
      allLuck: (winner) => `It was all luck: nobody forgot a card, and the cards fell ${apart(winner)}'s way.`,
      /** @param {string} winner */
      luckOnly: (winner) =>
        `It was all luck: the cards fell ${apart(winner)}'s way, and what was forgotten didn't decide it.`,
      /** @param {string} winner @param {string} loser */
      despiteMemory: (winner, loser) =>
        `It was luck: forgetting cost ${apart(winner)} more than ${apart(loser)}, but the cards made up for it.`,
      /** @param {string} winner @param {string} loser @param {number} slips the loser's */
      allMemory: (winner, loser, slips) =>
        `It was all memory: ${apart(winner)} had no more luck, but ${apart(loser)} missed ${count(slips, "pair")} that had been shown.`,
      /** @param {string} winner @param {number} luck in per cent @param {string} loser @param {number} slips the loser's */
      both: (winner, luck, loser, slips) =>
        `It was about ${luck}% luck and ${100 - luck}% memory: the cards fell ${apart(winner)}'s way, and ${apart(loser)} missed ${count(slips, "pair")} that had been shown.`,
      early: "What counted most was not luck or memory, but a turn that was never played.",
      level: "Neither luck nor memory put one of them ahead in the end.",
      /** @param {string} lucky @param {string} careful */
      cancelled: (lucky, careful) =>
        `${apart(lucky)} had the luck and ${apart(careful)} the memory, and it came out even.`,
    },
    /** @param {number} turn @param {string} deed @param {string} name @param {number} before @param {number} after */
    turningPoint: (turn, deed, name, before, after) =>
      `The ring marks the turning point. In turn ${turn} ${deed}, and ${apart(name)}'s chance went from ${before}% to ${after}%.`,
    /** @type {Record<Verdict, (name: string) => string>} */
    deeds: {
      recalled: (name) => `${apart(name)} turned up a new card whose partner had been shown`,
      lucky: (name) => `${apart(name)} found a pair by luck`,
      slip: (name) => `${apart(name)} missed a pair that had been shown`,
      explored: (name) => `${apart(name)} missed`,
      unfinished: (name) => `${apart(name)} ran out of time`,
      resigned: (name) => `${apart(name)} left the game`,
    },
    showTurningPoint: "Show that turn",
    replay: "The game again",
    position: "Flip",
    play: "Play",
    pause: "Pause",
    back: "Back",
    next: "Next",
    nextSlip: "Show a forgotten pair",
    start: "Every card is face down. The arrow keys step through the game.",
    /** @param {number} n @param {string} name */
    turn: (n, name) => `Turn ${n}, ${apart(name)}:`,
    /** @param {string[]} cards */
    cards: (cards) => (cards.length ? `${cards.map(apart).join(" and ")}.` : ""),
    verdicts: {
      recalled: "Well remembered!",
      lucky: "Lucky! The second card had not been shown.",
      forced: "It was the only card left to try.",
      slip: "A pair was forgotten.",
      explored: "No pair, and nothing was forgotten.",
      unfinished: "The time ran out.",
      resigned: "Out of the game.",
    },
    /** @param {string} card @param {string} place @param {number} turn */
    partner: (card, place, turn) => `The partner of ${apart(card)} lay at ${place}, last seen in turn ${turn}.`,
    share: "Share this game",
  },
  profile: {
    best: "Best alone",
    grid: "Cards",
    trend: "Turns per pair, over recent games",
    recent: "Recent games",
    none: "No finished game yet.",
    results: { win: "Won", draw: "Drew", loss: "Lost", solo: "Alone" },
    /** @param {number} time */
    date: (time) => new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "short" }),
  },
  me: {
    title: "My page",
    nobody: "Nobody has played on this device yet. Play a game or make a deck, and it will be here.",
    signedOut: "This device has been signed out, or the server no longer knows your player.",
    /** @param {string} name */
    welcome: (name) => `You are ${apart(name)} on this device now.`,
    save: "Save name",
    scores: "My scores",
    decks: "My decks",
    noDecks: "You haven't made a deck yet.",
    classes: "My classes",
    aClass: "A class",
    rooms: "My rooms",
    /** @param {number} time */
    when: (time) =>
      new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" }),
    devices: "Me, on any device",
    others: "Others who use this device",
    /** @param {string} name */
    switchTo: (name) => `Play as ${apart(name)}`,
    leaving: "Leaving",
    signOut: "Sign out of this device",
    signOutAsk: "Sign out of this device?",
    signOutCost: "To come back you will need your key, or a code from another of your devices.",
    signOutNoKey:
      "You have no key. Unless you are on another device too, you can never get back to your scores, decks and classes.",
    signOutOthers: "Sign out of all other devices",
    signOutOthersAsk: "Sign out everywhere else?",
    signOutOthersCost:
      "Only this device stays signed in. Any key that you have kept stops working, so make a new one afterwards.",
    signedOutOthers: "Only this device is signed in now, and your old keys no longer work.",
    remove: "Delete my player",
    removeAsk: "Delete all this for good?",
    /** What goes with a player. @param {number} decks @param {number} classes @param {number} games in play */
    goes: (decks, classes, games) =>
      [
        "Your name, in every room, review and list",
        "Your scores and rankings",
        decks > 0 && `Your ${decks === 1 ? "deck" : count(decks, "deck")}, for everybody who has a link`,
        classes > 0 && `Your ${classes === 1 ? "class" : `${classes} classes`}, and the pupils' results there`,
        games > 0 && `Your seat in ${count(games, "unfinished game")}, which you give up`,
        "Your key, and your place on every other device",
      ].filter(Boolean),
  },
  key: {
    another: "Use another device",
    /** @param {string} site */
    anotherHow: (site) => `Scan this with the other device. Or open ${site} there, and type this under "Have a code?":`,
    anotherLasts: "It works once, for 10 minutes. Whoever uses it plays as you.",
    keep: "Keep my key",
    /** @param {string} name */
    title: (name) => `The flipside key of ${apart(name)}`,
    how: "This link signs you in on any device. Bookmark it, send it to yourself or print it. Show it to nobody: whoever opens it plays as you.",
    link: "Your key",
    bookmark: "My flipside key",
    drag: "To bookmark it, drag this to your bookmarks:",
    print: "Print",
    offerForDeck: "Your deck is saved. With a key you can get back to it on any device.",
    offerForClass: "With a key you can open this class on any device, at school or at home.",
    have: "I have a key or a code",
    signIn: "Be yourself here",
    signInHow:
      'On a device where you play already, open My page and choose "Use another device". Or paste the link to your key.',
    field: "Code or key",
    go: "Sign in",
  },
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
  leaderboards: {
    title: "Top players",
    about: "Players choose their own names, and nobody checks them. A week begins on Monday, in UTC.",
    solo: "Fewest turns alone, 4 × 5",
    match: "Most wins against anyone",
    weeks: { this: "This week", last: "Last week" },
    empty: "Nobody yet.",
  },
  deck: {
    title: "Make your own deck",
    how: "Put one item on each line for pairs of twins, or two sides for pairs such as dog and perro.",
    name: "Name of the deck",
    items: "Your list",
    example: "dog, perro\ncat, gato\n7 × 8, 56",
    file: "Or choose a file: text, CSV or Excel",
    heading: "The first line is a heading",
    separator: "Between the sides",
    separators: {
      "": "Work it out",
      tab: "Tab",
      comma: "Comma",
      semicolon: "Semicolon",
      dash: "Dash",
      equals: "Equals sign",
      colon: "Colon",
      space: "The first space",
      none: "Nothing: one card a line",
      words: "Nothing: one card a word",
      other: "Something else",
    },
    otherSeparator: "What is between them?",
    auto: "Work it out",
    twins: "The same card",
    /** @param {number} n @param {string} sample */
    column: (n, sample) => `Column ${n}: ${sample}`,
    sheet: "Sheet",
    encoding: "Wrong letters? Try",
    encodings: {
      "windows-1252": "Western European",
      "windows-1250": "Central European",
      "windows-1257": "Baltic",
      "windows-1251": "Cyrillic",
      "windows-1253": "Greek",
      "windows-1254": "Turkish",
      "windows-1255": "Hebrew",
      "windows-1256": "Arabic",
      "windows-874": "Thai",
      "windows-1258": "Vietnamese",
      shift_jis: "Japanese",
      gb18030: "Simplified Chinese",
      big5: "Traditional Chinese",
      "euc-kr": "Korean",
      macintosh: "An old Mac's",
      "utf-8": "UTF-8",
      "utf-16le": "UTF-16",
    },
    /** @param {string} name */
    fromFile: (name) => `Reading ${apart(name)}.`,
    unreadable: "That file can't be opened. Please choose it again.",
    preview: "How it was read",
    /** @param {number} n */
    pairs: (n) => count(n, "pair"),
    sides: ["One card", "Its partner"],
    save: "Save the deck",
    share: "Link to this deck",
  },
  class: {
    start: "Start a class",
    how: "Pupils open one link and are paired off as they arrive. They play with the number of cards and the time that you chose above, and only you see the results.",
    join: "Join the class",
    joinHow: "Type your name, and you'll be paired with a classmate.",
    /** @param {string} deck */
    title: (deck) => `Class: ${apart(deck)}`,
    teacherOnly: "only the teacher who started this class can see its results",
    link: "Link for pupils",
    keep: "You will find this class on My page. It lasts 30 days.",
    matches: "Matches",
    noMatches: "Nobody is playing just now.",
    results: "Results",
    slips: "Pairs most often forgotten",
    none: "Nothing yet.",
    download: "Download CSV",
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
    deck_not_found: "There is no such deck. It may have expired.",
    class_not_found: "There is no such class. Ask your teacher for a new link.",
    player_not_found: "There is no such player.",
    not_found: "There is no such page.",
    damaged: "This can't be opened, because its record on the server is damaged.",
    store_full: "The server is full, and takes nothing new for now. Please try again later.",
    bad_key: "That key or code is wrong, or no longer works. A code works once, for 10 minutes.",
    too_large: "That is too large. A list can be 1 MB at most.",
  },
};
