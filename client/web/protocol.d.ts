// What the server sends, for the JSDoc annotations. docs/protocol.md says what each field means.

type Level = "easy" | "medium" | "hard" | "perfect";
/** A browser notes why a token has ended, by the server's reason or else its code. */
type Identity = { id: string; name: string; token: string; ended?: string };
type DeckSummary = { id: string; name: string; pairs: number; playable?: number; sample?: string[] };
type Server = { private: boolean; publicUrl?: string; lanUrl?: string; remembered?: boolean; decks: DeckSummary[] };
type Deck = {
  id: string;
  name: string;
  pairs: [string, string][];
  pictures: Record<string, string>;
  playable?: number;
  images?: Record<string, string>;
  wordless?: string[];
  languages?: string[];
  latest?: string;
  names?: Record<string, string>;
};
type Reason = { code: string; params?: Record<string, unknown>; place?: string; lines?: number[]; more?: number };
type Options = {
  seats?: number;
  rows?: number;
  cols?: number;
  turnSeconds?: number;
  public?: boolean;
  deck?: string;
  bots?: Level[];
};

type Player = {
  id: string;
  name: string;
  pairs: number;
  turns: number;
  online: boolean;
  bot?: Level;
  wins?: number;
  out?: boolean;
  rematch?: boolean;
  late?: boolean;
  timeouts?: number;
  offlineSince?: number;
  host?: boolean;
};
type Miss = { cards: number[]; faces: string[] };
type Room = {
  code: string;
  game: string;
  phase: "waiting" | "playing" | "over";
  deck: string;
  rows: number;
  cols: number;
  step: number;
  turn: number | null;
  deadline: number | null;
  grid: (string | null)[];
  owners: (number | null)[];
  miss: Miss | null;
  players: (Player | null)[];
  winners: number[] | null;
  round: number;
  turnSeconds?: number;
  matched?: boolean;
  class?: string;
  left?: { seat: number; id: string; name: string; pairs: number; turns: number; wins?: number }[];
  ending?: string;
  fewer?: boolean;
  kept?: boolean;
  next?: { deck: string; rows: number; cols: number };
  paused?: boolean;
  closed?: boolean;
  watchers?: number;
};
type Assignment = { code: string; last?: string; lastAsks?: boolean };
type Mine = {
  id: string;
  name: string;
  decks: { id: string; name: string; pairs: number; playable?: number; adopted?: boolean }[];
  classes: { id: string; name?: string; deckName: string; made: number }[];
  joined?: Mine["classes"];
  rooms: Room[];
  hasKey: boolean;
};
type RoomEvent = { kind: string; seat: number | null; cards?: number[] };
type StateMessage = { type: "state"; seq: number; now: number; event: RoomEvent; room: Room };
type Command = { type: string; [field: string]: unknown };
type Message =
  | StateMessage
  | { type: "welcome"; seat: number | null }
  | { type: "error"; code: string; message: string; reason?: Reason; command?: string; step?: number }
  | { type: "health"; well: boolean }
  | { type: "pong"; now: number }
  | { type: "reaction"; seat: number; emoji: string }
  | { type: "watchers"; count: number };

type Verdict = "recalled" | "lucky" | "slip" | "explored" | "unfinished" | "resigned";
type Turn = { seat: number; cards: number[]; verdict: Verdict; known?: number[]; seenAt?: number };
type Review = {
  deck: string;
  rows: number;
  cols: number;
  solution: string[];
  par: number;
  winners: number[];
  history: Turn[];
  ending: string;
  odds?: number[];
  players: (Player & { recalled: number; lucky: number; slips: number; memory: number | null; empty?: boolean })[];
};
type Played = {
  game: string;
  ended: number;
  grid: string;
  result: "win" | "draw" | "loss" | "solo";
  pairs: number;
  turns: number;
};
type Totals = { id: string; name: string; games: number; wins: number; draws: number; pairs: number; turns: number };
type Profile = Totals & { best: Record<string, number>; recent: Played[] };
type Standing = { rank: number; id: string; name: string; turns?: number; wins: number; turnsPerPair?: number };
type Leaderboard = { entries: Standing[]; you: Standing | null };
type ReadList = {
  id?: string;
  name: string;
  pairs: [string, string][];
  notes: string[];
  reasons?: Reason[];
  title?: string;
  heading: boolean;
  columns?: string[];
  sheets?: string[];
  leftOut?: { line: number; before: number; faces: [string, string]; why: string; reason: Reason }[];
};
type Class = {
  id: string;
  code: string;
  name: string;
  teacher?: string;
  deck: string;
  rows: number;
  cols: number;
  turnSeconds: number;
  seats: number;
  phase: "waiting" | "playing" | "paused" | "over";
  locked?: boolean;
  lesson: number;
  seconds?: number;
  until?: number;
  left?: number;
};
type Pupil = Totals & { rank: number; slips: number; botWins?: number; unfinished?: number };
type Attendee = { id: string; name: string; status: "playing" | "waiting" | "away" };
type ClassReport = Class & {
  rooms: Room[];
  roster: Attendee[];
  pupils: Pupil[];
  latest: Pupil[];
  slips: { pair: [string, string]; slips: number }[];
  grid: Record<string, number[]>;
};
type ClassBoard = Class & { rooms: Room[]; present: string[]; leaders: Pupil[] };

/** What a page is given. The signal is aborted when the visitor goes elsewhere. */
type Visit = { id: string; signal: AbortSignal; show: (...nodes: Node[]) => void };
type Child = Node | string | number | null | undefined | false | Child[];
