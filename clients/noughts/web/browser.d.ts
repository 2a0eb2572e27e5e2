// What the browser client adds to the generated types in protocol.d.ts, for `tsc`. Never served.

type Cell = [x: number, y: number];
type Position = Pick<GameEvent, "rows" | "regions">;

/** What a whole game and its summary in a list have in common. */
type Listed = Pick<Summary, keyof Summary & keyof GameEvent> &
  Partial<Pick<GameEvent, "challenged">>;

interface Game extends GameEvent {
  /** `performance.now()` on arrival, added by the connection. Countdowns run from it. */
  received: number;
}

interface LiveTournament extends TournamentEvent {
  received: number;
}

interface OwnEntry extends EntrantEvent {
  received: number;
}

/** What a `Connection` emits, by type: the server's events, and its own. */
interface ConnectionEvents extends Events {
  game: Game;
  challenge: ChallengeEvent & { received: number };
  tournament: LiveTournament;
  entrant: OwnEntry;
  online: { games: string[] };
  /** Follows `online`, or comes later if the connection began with no player. */
  signed_in: { games: string[]; missed: Summary[] };
  /** `ban` may have changed. */
  ban: object;
  /** The server no longer knows this browser's guest. */
  expired: object;
  /** This page's player is no longer the browser's, and the connection has stopped. */
  replaced: object;
  offline: { reason: string | null; silent: boolean };
  player: Player;
}
