// The parts of docs/protocol.md that the browser reads, for `tsc --checkJs`. Never served.

type Cell = [x: number, y: number];
type Move = [x: number, y: number, mark: string];
type Region = [x: number, y: number, width: number, height: number, mark: string | null];
type Player = { id: string; name: string; kind: "human" | "engine" | "bot" };
type Value = { winner: number | null; moves: number };
type TimeControl = { initial: number; increment: number };
type Clock = TimeControl & { remaining: [number, number]; running: number | null };
type Opened = { game: string; invite: string | null };
type Position = { rows: string[]; regions: Region[] };
type EngineInfo = { name: string; title: string; description: string; variants: string[] };

interface Seat extends Player {
  rating: number | null;
  provisional: boolean;
  change: number | null;
  away: number | null;
}

interface Outcome {
  winner: number | null;
  lines: Cell[][];
  reason: "rules" | "resigned" | "timeout" | "abandoned" | "aborted" | "engine_failed";
}

/** What a whole game and its summary in a list have in common. */
interface Listed extends Position {
  game: string;
  variant: string;
  mode: "friend" | "engine" | "self" | "match" | "exhibition";
  status: "waiting" | "playing" | "over";
  rated: boolean;
  private: boolean;
  seats: (Seat | null)[];
  outcome: Outcome | null;
}

interface Summary extends Listed {
  moves: number;
  started: number;
  watchers: number;
}

interface Game extends Listed {
  seq: number;
  turn: number;
  legal: Move[];
  history: Move[];
  clock: Clock | null;
  rematch: [boolean, boolean];
  next: string | null;
  /** `performance.now()` on arrival, added by the connection. Countdowns run from it. */
  received: number;
}

interface VariantInfo {
  name: string;
  title: string;
  description: string;
  rules: string;
  width: number;
  height: number;
  falls: boolean;
  marks: [string, string];
}

interface Rating {
  variant: string;
  rating: number;
  provisional: boolean;
  wins: number;
  losses: number;
  draws: number;
}

interface Step extends Position {
  move: Move | null;
  value: Value | null;
  verdict: "best" | "good" | "mistake" | null;
  best: Move[];
}

/** What `ok` carries, by command. */
interface Replies {
  hello: { player: Player; token: string; games: string[] };
  catalog: { variants: VariantInfo[]; engines: EngineInfo[]; computer_wait: number };
  rename: { player: Player };
  transfer: { code: string; seconds: number };
  create: Opened;
  join: Opened;
  move: object;
  resign: object;
  abort: object;
  rematch: { game: string | null };
  undo: Opened;
  hint: { seq: number; move: Move; reason: string; text: string };
  seek: object;
  watch: Opened;
  watch_lobby: object;
  watch_tv: object;
  scoreboard: Record<"wins" | "losses" | "draws" | "played" | "run" | "best_run", number>;
  leaderboard: {
    page: number;
    pages: number;
    standings: (Rating & { rank: number; player: Player })[];
  };
  profile: { player: Player; ratings: Rating[] };
  history: { games: Summary[]; next: number | null };
  analysis: { solved: boolean; steps: Step[]; losing_move: number | null };
}

/** Events by type. The last three come from the connection itself. */
interface Events {
  game: Game;
  watchers: { game: string; count: number };
  value: Value & { game: string; seq: number };
  seek_ended: { game: string | null };
  lobby: { page: number; pages: number; total: number; games: Summary[] };
  tv: { game: string };
  online: { games: string[]; forgotten: boolean };
  offline: { reason: string | null };
  player: Player;
}
