// All that the pages in later.js say. A game doesn't wait for these words.
import { apart, count, words as first } from "./words.js";

export const words = {
  ...first,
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
  review: {
    ...first.review,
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
    ...first.me,
    nobody: "Nobody has played on this device yet. Play a game or make a deck, and it will be here.",
    signedOut: "This device has been signed out, or the server no longer knows your player.",
    /** @param {string} name */
    welcome: (name) => `You are ${apart(name)} on this device now.`,
    save: "Save name",
    scores: "My scores",
    decks: "My decks",
    noDecks: "You haven't made a deck yet.",
    classes: "My classes",
    rooms: "My rooms",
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
    ...first.key,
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
    signIn: "Be yourself here",
    signInHow:
      'On a device where you play already, open My page and choose "Use another device". Or paste the link to your key.',
    field: "Code or key",
    go: "Sign in",
  },
  leaderboards: {
    ...first.leaderboards,
    about: "Players choose their own names, and nobody checks them. A week begins on Monday, in UTC.",
    solo: "Fewest turns alone, 4 × 5",
    match: "Most wins against anyone",
    weeks: { this: "This week", last: "Last week" },
    empty: "Nobody yet.",
  },
  deck: {
    ...first.deck,
    items: "Or paste a list",
    example: "dog, perro\ncat, gato\n7 × 8, 56",
    file: "Choose a text, CSV or Excel file",
    another: "Keep these, and add another list",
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
    sides: ["One card", "Its partner"],
    edit: "Edit",
    copy: "Make a copy",
    download: "Download CSV",
    remove: "Delete",
    /** @param {string} name */
    removeAsk: (name) => `Delete ${apart(name)} for good?`,
    removeCost:
      "Its link stops working for everybody, and its classes can start no new game. Its pictures go too, unless a copy has them.",
    share: "Link to this deck",
  },
  editor: {
    title: "Make your own deck",
    editTitle: "Edit your deck",
    copyTitle: "Make a copy",
    how: "Add photos, paste a list, or type. One card alone gets a twin. Two make a pair, such as dog and perro.",
    editHow: "The deck keeps its link. Games that have begun go on with the cards that they have.",
    makerOnly: "only the deck's maker can edit it, but anybody can make a copy",
    name: "Name of the deck",
    untitled: "My deck",
    /** It is cut to what a name can have. @param {string} name */
    copyOf: (name) => `${[...name].slice(0, 53).join("")} (copy)`,
    cards: "The pairs",
    /** @param {number} n @param {number} side */
    field: (n, side) => `Pair ${n}, ${side ? "second" : "first"} card`,
    /** @param {number} n @param {number} side @param {boolean} has */
    pictureButton: (n, side, has) =>
      `${has ? "Change the" : "Add a"} picture: pair ${n}, ${side ? "second" : "first"} card`,
    /** @param {number} n */
    remove: (n) => `Remove pair ${n}`,
    removeColumn: "Remove",
    noteColumn: "Note",
    /** @param {string} face */
    removed: (face) => (face.trim() ? `Removed ${apart([...face].slice(0, 30).join(""))}.` : "Removed."),
    undo: "Undo",
    anyWords: "Words, if you like",
    /** @param {string} why */
    leftOut: (why) => `Left out, as ${why}.`,
    useIt: "Use it",
    repeat: "Left out, as a repeat of an earlier pair.",
    /** @param {number} most */
    tooLong: (most) => `A card can have ${most} characters. Please shorten it.`,
    lost: "The server no longer has this picture. Please add it again, or remove it.",
    /** @param {number} n */
    marked: (n) => `${n.toLocaleString("en")} left out`,
    addPhotos: "Add photos",
    /** @param {number} n @param {number} all */
    adding: (n, all) => `Adding photo ${n} of ${all}…`,
    /** @param {string} file @param {string} why */
    failed: (file, why) => `${apart(file)} wasn't added. ${why}`,
    svg: "it is an SVG, which can hold a script. Use a JPEG, PNG, WebP or GIF",
    heic: "this browser can't open a HEIC photo. Add it from an iPhone or in Safari, or save it as a JPEG",
    unopened: "it can't be opened as a picture. Use a JPEG, PNG, WebP or GIF",
    /** @param {number} most */
    tooMany: (most) => `a deck with pictures can have ${most} pairs`,
    picture: "This card's picture",
    wordless: "Show the picture without its words",
    replacePicture: "Choose another",
    removePicture: "Remove the picture",
    /** What names a picture that has no words. @param {number} n */
    unnamed: (n) => `Picture ${n}`,
    /** What names one whose words are on another card too. @param {string} face */
    pictureOf: (face) => `${face} (picture)`,
    speech: "Read aloud in",
    silent: "No language",
    /** @param {string} tag */
    language: (tag) => new Intl.DisplayNames("en-GB", { type: "language" }).of(tag) ?? tag,
    speechHow: "With a language, players can have each card read to them as it turns.",
    /** @param {string} language */
    noVoice: (language) =>
      `This device has no voice for ${language}. Players whose devices have one can still hear it.`,
    preview: "How the cards will look",
    save: "Save the deck",
    mendFirst: "please mend the pair that is marked in red first",
    tooFew: "a deck needs at least 2 pairs",
    discard: "Throw my changes away",
    discardAsk: "Throw away all that you haven't saved?",
  },
  class: {
    ...first.class,
    name: "Name of the class",
    nameExample: "5b French",
    yourName: "Your name, as pupils will see it",
    kind: "How will they play?",
    kinds: { 2: "Together, in pairs", 1: "Homework, alone" },
    until: "Last day",
    open: "Open the class",
    openHow: "Nobody plays until you say so. Only you see the results.",
    homeworkHow: "Pupils play whenever they like, and only you see the results.",

    /** @param {string} teacher */
    whose: (teacher) => `${apart(teacher)}'s class`,
    /** @param {string} teacher */
    whoseHomework: (teacher) => `Homework from ${apart(teacher)}`,
    /** @param {number} time */
    due: (time) =>
      `It is open until the end of ${new Date(time - 1).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" })}.`,
    /** @param {string} name */
    isIt: (name) => `${apart(name)}, or somebody else?`,
    whoIsIt: "Who are you?",
    /** @param {string} name */
    iAm: (name) => `I am ${apart(name)}`,
    somebodyElse: "Somebody else",
    join: "Join",
    /** @param {string} name */
    hello: (name) => `Hello, ${apart(name)}!`,
    soon: "You are in. The game begins when your teacher starts it.",
    resuming: "The class is paused. You will play as soon as it goes on.",
    notMe: "That isn't me",
    homeworkOver: "This homework is closed.",
    /** @param {string} name @param {number} games @param {number} pairs */
    done: (name, games, pairs) =>
      `${apart(name)} has played ${count(games, "game")}, and found ${count(pairs, "pair")}.`,
    yours: "This is your class. Run it",

    teacherOnly: "only the teacher who started this class can run it, or see its results",
    /** @param {number} time */
    lostTouch: (time) =>
      `This page has lost touch with the server, and keeps trying. It shows how things stood at ${new Date(time).toLocaleTimeString("en-GB")}.`,
    phases: { waiting: "Waiting to start", playing: "Playing", paused: "Paused", over: "The lesson is over" },
    homeworkOpen: "The homework is open",
    homeworkClosed: "The homework is closed",
    limit: "Time limit",
    /** @param {number} n */
    minutes: (n) => (n ? count(n, "minute") : "None"),
    timeLeft: "Time left",
    begin: "Start",
    pause: "Pause",
    resume: "Go on",
    end: "End the lesson",
    endAsk: "End the lesson now?",
    endCost: "Games that aren't finished count as they stand. You can run the class again whenever you like.",
    again: "Run it again",
    close: "Close it now",
    closeAsk: "Close the homework now?",
    reopen: "Open it again",
    screen: "Show on the projector",
    joining: "How pupils join",
    /** @param {string} site */
    goTo: (site) => `Go to ${site} and type this code:`,
    link: "Link for pupils",
    lock: "Lock the door, so that nobody new can join",
    locked: "The door is locked.",
    pupils: "Pupils",
    nobody: "Nobody has come yet.",
    statuses: { playing: "playing", waiting: "waiting", away: "away" },
    /** @param {number} playing @param {number} waiting @param {number} away */
    headcount: (playing, waiting, away) =>
      `${playing} playing, ${waiting} waiting, ${away} away. Tap a name to change it.`,
    /** @param {number} n @param {number} all */
    handedIn: (n, all) => `${n} of ${all} have played. Tap a name to change it.`,
    /** @param {number} n */
    played: (n) => (n ? count(n, "game") : "not yet"),
    pupilName: "Name in this class",
    save: "Save",
    remove: "Remove from the class",
    /** @param {string} name */
    removeAsk: (name) => `Remove ${apart(name)}?`,
    removeCost: "Their results go too. Lock the door as well, or they can come back under another name.",
    matches: "Games now",
    noMatches: "Nobody is playing just now.",
    results: "Results",
    spans: { latest: "This lesson", pupils: "All lessons" },
    ranking: "Wins over people count first, and then the fewest turns per pair.",
    none: "Nothing yet.",
    download: "Download CSV",
    slips: "Who forgets what",
    slipsHow: "How often each pupil missed a pair that had been shown. The pairs that need most work come first.",
    everybody: "Everybody",
    practise: "Make a deck of these pairs",
    /** It is cut to what a name can have. @param {string} name */
    practice: (name) => `${[...name].slice(0, 49).join("")} (practice)`,
    settings: "This class",
    change: "Change its name or cards",
    changeHow: "Games that have begun keep the cards that they have.",
    noDeck: "This class's deck has been deleted, so no game can begin. Please choose other cards.",
    keep: "You will find it on My page. It lasts a year from its last game.",
    delete: "Delete the class",
    deleteAsk: "Delete this class for good?",
    deleteCost: "Its games end, its code stops working, and all of its results go.",

    /** @param {number} n */
    here: (n) => (n ? `${n} here` : "Waiting for the first to come…"),
    /** @param {number} n */
    more: (n) => `and ${n} more`,
    leaders: "In the lead",
    /** @param {number} n */
    wins: (n) => count(n, "win"),
    wellDone: "Well done, everybody!",
  },
};
