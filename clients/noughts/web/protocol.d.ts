// Generated from noughts.protocol by `make protocol`, for `tsc`. Do not edit. Never served.

type Protocol = Commands | Replies | ErrorReply | Events;
/**
 * @minItems 5
 * @maxItems 5
 */
type Region = [number, number, number, number, string | null];
/**
 * @minItems 3
 * @maxItems 3
 */
type Move = [number, number, string];

/**
 * An index, not a message: each command by its type.
 */
interface Commands {
  hello: HelloCommand;
  ping: PingCommand;
  catalog: CatalogCommand;
  rename: RenameCommand;
  transfer: TransferCommand;
  register: RegisterCommand;
  change_password: ChangePasswordCommand;
  sign_out: SignOutCommand;
  sign_out_others: SignOutOthersCommand;
  delete_account: DeleteAccountCommand;
  create: CreateCommand;
  join: JoinCommand;
  decline: DeclineCommand;
  set_challenges: SetChallengesCommand;
  bots: BotsCommand;
  move: MoveCommand;
  resign: ResignCommand;
  abort: AbortCommand;
  rematch: RematchCommand;
  say: SayCommand;
  undo: UndoCommand;
  hint: HintCommand;
  seek: SeekCommand;
  unseek: UnseekCommand;
  accept_seek: AcceptSeekCommand;
  watch: WatchCommand;
  unwatch: UnwatchCommand;
  watch_lobby: WatchLobbyCommand;
  unwatch_lobby: UnwatchLobbyCommand;
  watch_tv: WatchTvCommand;
  next_tv: NextTvCommand;
  unwatch_tv: UnwatchTvCommand;
  watch_activity: WatchActivityCommand;
  unwatch_activity: UnwatchActivityCommand;
  scoreboard: ScoreboardCommand;
  leaderboard: LeaderboardCommand;
  profile: ProfileCommand;
  history: HistoryCommand;
  rating_history: RatingHistoryCommand;
  qr_code: QrCodeCommand;
  analysis: AnalysisCommand;
  create_tournament: CreateTournamentCommand;
  join_tournament: JoinTournamentCommand;
  pause_tournament: PauseTournamentCommand;
  leave_tournament: LeaveTournamentCommand;
  start_tournament: StartTournamentCommand;
  end_tournament: EndTournamentCommand;
  remove_entrant: RemoveEntrantCommand;
  watch_tournament: WatchTournamentCommand;
  unwatch_tournament: UnwatchTournamentCommand;
  tournaments: TournamentsCommand;
  crosstable: CrosstableCommand;
  tournament_games: TournamentGamesCommand;
  export_tournament: ExportTournamentCommand;
}
/**
 * Sign in with a token, a transfer code, or a `name` and `password`; or as a new guest.
 */
interface HelloCommand {
  type: "hello";
  id?: number | null;
  token?: string | null;
  code?: string | null;
  name?: string | null;
  bot?: boolean;
  password?: string | null;
}
/**
 * Check that the connection is alive.
 */
interface PingCommand {
  type: "ping";
  id?: number | null;
}
/**
 * List the variants and engines.
 */
interface CatalogCommand {
  type: "catalog";
  id?: number | null;
}
/**
 * Change your name.
 */
interface RenameCommand {
  type: "rename";
  id?: number | null;
  name: string;
}
/**
 * Get a one-time code that signs another device in as you.
 */
interface TransferCommand {
  type: "transfer";
  id?: number | null;
}
/**
 * Turn yourself from a guest into an account, with a name that nobody else can register.
 */
interface RegisterCommand {
  type: "register";
  id?: number | null;
  name: string;
  password: string;
}
/**
 * Replace your `password` with `new`, and sign your other devices out.
 */
interface ChangePasswordCommand {
  type: "change_password";
  id?: number | null;
  password: string;
  new: string;
}
/**
 * End this connection's token, which is all that your account has on this device.
 */
interface SignOutCommand {
  type: "sign_out";
  id?: number | null;
}
/**
 * End all your tokens and transfer codes, except this connection's token.
 */
interface SignOutOthersCommand {
  type: "sign_out_others";
  id?: number | null;
}
/**
 * Remove yourself for good. An account must give its `password`; a guest has none.
 */
interface DeleteAccountCommand {
  type: "delete_account";
  id?: number | null;
  password?: string | null;
}
/**
 * Start a game against a friend, an engine, or yourself on one screen.
 *
 * With `player` it is a challenge to that player, and needs no `opponent`.
 */
interface CreateCommand {
  type: "create";
  id?: number | null;
  variant: string;
  opponent?: ("friend" | "engine" | "self") | null;
  engine?: string | null;
  seat?: number | "random";
  clock?: TimeControl | null;
  private?: boolean;
  player?: string | null;
  rated?: boolean;
}
/**
 * Each player's seconds at the start, and those added after each of their moves.
 */
interface TimeControl {
  initial: number;
  increment?: number;
}
/**
 * Take the free seat that an invite stands for.
 */
interface JoinCommand {
  type: "join";
  id?: number | null;
  invite: string;
}
/**
 * Turn down a challenge. A `reason` is passed on only from a bot.
 */
interface DeclineCommand {
  type: "decline";
  id?: number | null;
  game: string;
  reason?: string | null;
}
/**
 * Turn challenges to you on or off. A bot that names its `variants` is listed in `bots`.
 */
interface SetChallengesCommand {
  type: "set_challenges";
  id?: number | null;
  accept: boolean;
  variants?: string[] | null;
}
/**
 * List the bots that are online and take challenges.
 */
interface BotsCommand {
  type: "bots";
  id?: number | null;
}
/**
 * Answer the position numbered `seq`. A `note` is kept only from a bot.
 */
interface MoveCommand {
  type: "move";
  id?: number | null;
  game: string;
  seq: number;
  x: number;
  y: number;
  mark?: string | null;
  note?: MoveNote | null;
}
/**
 * What a bot says of its move. `value` is from -1, the mover loses, to 1, the mover wins.
 */
interface MoveNote {
  text?: string;
  value?: number | null;
}
/**
 * Give the game to the opponent.
 */
interface ResignCommand {
  type: "resign";
  id?: number | null;
  game: string;
}
/**
 * End a waiting, one-screen or unrated computer game, uncounted.
 */
interface AbortCommand {
  type: "abort";
  id?: number | null;
  game: string;
}
/**
 * Ask for another game, or with `accept=False` withdraw or decline. A bot may say why.
 */
interface RematchCommand {
  type: "rematch";
  id?: number | null;
  game: string;
  accept?: boolean;
  reason?: string | null;
}
/**
 * Send your opponent one of the catalogue's phrases, by its name.
 */
interface SayCommand {
  type: "say";
  id?: number | null;
  game: string;
  phrase: string;
}
/**
 * Take back your last move, and the computer's reply to it.
 */
interface UndoCommand {
  type: "undo";
  id?: number | null;
  game: string;
  seq: number;
}
/**
 * Ask for a best move for whoever is to move.
 */
interface HintCommand {
  type: "hint";
  id?: number | null;
  game: string;
}
/**
 * Wait for a rated game. `computer` accepts a bot or an engine after a few seconds.
 */
interface SeekCommand {
  type: "seek";
  id?: number | null;
  variants: string[];
  clock?: TimeControl | null;
  computer?: boolean;
}
/**
 * Stop waiting.
 */
interface UnseekCommand {
  type: "unseek";
  id?: number | null;
}
/**
 * Play a rated game now against a player who is waiting for this variant and clock.
 */
interface AcceptSeekCommand {
  type: "accept_seek";
  id?: number | null;
  player: string;
  variant: string;
  clock?: TimeControl | null;
}
/**
 * Get a game's state now, and after each change. With `follow`, its rematches too.
 */
interface WatchCommand {
  type: "watch";
  id?: number | null;
  game: string;
  follow?: boolean;
}
/**
 * Stop watching a game.
 */
interface UnwatchCommand {
  type: "unwatch";
  id?: number | null;
  game: string;
}
/**
 * Follow one page of the live public games, in place of any other page.
 */
interface WatchLobbyCommand {
  type: "watch_lobby";
  id?: number | null;
  page?: number;
  variant?: string | null;
  kind?: ("people" | "ais") | null;
}
/**
 * Stop following the lobby.
 */
interface UnwatchLobbyCommand {
  type: "unwatch_lobby";
  id?: number | null;
}
/**
 * Follow the best live game, of any variant or of one, and the next when it ends.
 */
interface WatchTvCommand {
  type: "watch_tv";
  id?: number | null;
  variant?: string | null;
}
/**
 * Have your TV leave `game` for another.
 */
interface NextTvCommand {
  type: "next_tv";
  id?: number | null;
  game: string;
}
/**
 * Stop following TV.
 */
interface UnwatchTvCommand {
  type: "unwatch_tv";
  id?: number | null;
}
/**
 * Follow who is online, playing and waiting. It starts no exhibition.
 */
interface WatchActivityCommand {
  type: "watch_activity";
  id?: number | null;
}
/**
 * Stop following the site's activity.
 */
interface UnwatchActivityCommand {
  type: "unwatch_activity";
  id?: number | null;
}
/**
 * Your score against an engine in a variant, or without `engine` the one-screen score.
 */
interface ScoreboardCommand {
  type: "scoreboard";
  id?: number | null;
  variant: string;
  engine?: string | null;
  reset?: boolean;
}
/**
 * One page of a variant's ranking of people, or of engines and bots.
 */
interface LeaderboardCommand {
  type: "leaderboard";
  id?: number | null;
  variant: string;
  kind?: "people" | "ais";
  page?: number;
}
/**
 * A player's name and ratings; your own by default.
 */
interface ProfileCommand {
  type: "profile";
  id?: number | null;
  player?: string | null;
}
/**
 * A player's finished games, newest first. `before` is the previous page's `next`.
 */
interface HistoryCommand {
  type: "history";
  id?: number | null;
  player?: string | null;
  before?: number | null;
}
/**
 * A player's rating after each of their recent rated games; your own by default.
 */
interface RatingHistoryCommand {
  type: "rating_history";
  id?: number | null;
  player?: string | null;
}
/**
 * Draw a link as a QR code.
 */
interface QrCodeCommand {
  type: "qr_code";
  id?: number | null;
  text: string;
}
/**
 * Every position of a finished game. `verdicts: false` leaves out what takes time to find.
 */
interface AnalysisCommand {
  type: "analysis";
  id?: number | null;
  game: string;
  verdicts?: boolean;
}
/**
 * Make a tournament. You organise it, and are not entered unless you join.
 *
 * `minutes` is an arena's length and `rounds` a Swiss's. `starts` is a Unix time; without it the
 * tournament waits for `start_tournament`. `rest` is the seconds between a player's games.
 */
interface CreateTournamentCommand {
  type: "create_tournament";
  id?: number | null;
  name: string;
  format: "arena" | "swiss" | "round-robin";
  variant: string;
  clock?: TimeControl | null;
  minutes?: number | null;
  rounds?: number | null;
  engines?: string[];
  rated?: boolean;
  private?: boolean;
  starts?: number | null;
  allow?: "anyone" | "people" | "bots";
  max_entrants?: number | null;
  rest?: number;
}
/**
 * Enter a tournament, or go on after a pause. `tournament` is its id, invite or link.
 */
interface JoinTournamentCommand {
  type: "join_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * Finish your game, and get no more until you join again.
 */
interface PauseTournamentCommand {
  type: "pause_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * Withdraw. Your results stand, and a game that you are playing in it is resigned.
 */
interface LeaveTournamentCommand {
  type: "leave_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * Start a tournament that you organise.
 */
interface StartTournamentCommand {
  type: "start_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * End a tournament that you organise, with the standings as they are.
 */
interface EndTournamentCommand {
  type: "end_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * Take a player out of a tournament that you organise, for good.
 */
interface RemoveEntrantCommand {
  type: "remove_entrant";
  id?: number | null;
  tournament: string;
  player: string;
}
/**
 * Follow a tournament and one page of its standings, in place of any other page of them.
 */
interface WatchTournamentCommand {
  type: "watch_tournament";
  id?: number | null;
  tournament: string;
  page?: number;
}
/**
 * Stop following a tournament.
 */
interface UnwatchTournamentCommand {
  type: "unwatch_tournament";
  id?: number | null;
  tournament: string;
}
/**
 * List the public tournaments, and your own.
 */
interface TournamentsCommand {
  type: "tournaments";
  id?: number | null;
}
/**
 * What the entrants on one page of the standings have scored against each other.
 */
interface CrosstableCommand {
  type: "crosstable";
  id?: number | null;
  tournament: string;
  page?: number;
}
/**
 * One page of a tournament's games, or of one entrant's, newest first.
 */
interface TournamentGamesCommand {
  type: "tournament_games";
  id?: number | null;
  tournament: string;
  player?: string | null;
  page?: number;
}
/**
 * A part of the standings as CSV, or of the games as a game file.
 *
 * `start` is the previous part's `next`.
 */
interface ExportTournamentCommand {
  type: "export_tournament";
  id?: number | null;
  tournament: string;
  what: "standings" | "games";
  start?: number;
}
/**
 * An index, not a message: what `ok` carries, by command.
 */
interface Replies {
  hello: SignedInReply;
  ping: Ok;
  catalog: CatalogReply;
  rename: RenamedReply;
  transfer: TransferReply;
  register: RenamedReply;
  change_password: Ok;
  sign_out: Ok;
  sign_out_others: Ok;
  delete_account: Ok;
  create: OpenedReply;
  join: OpenedReply;
  decline: Ok;
  set_challenges: Ok;
  bots: BotsReply;
  move: Ok;
  resign: Ok;
  abort: Ok;
  rematch: MaybeGameReply;
  say: Ok;
  undo: OpenedReply;
  hint: HintReply;
  seek: Ok;
  unseek: MaybeGameReply;
  accept_seek: OpenedReply;
  watch: OpenedReply;
  unwatch: Ok;
  watch_lobby: Ok;
  unwatch_lobby: Ok;
  watch_tv: Ok;
  next_tv: MaybeGameReply;
  unwatch_tv: Ok;
  watch_activity: Ok;
  unwatch_activity: Ok;
  scoreboard: ScoreboardReply;
  leaderboard: LeaderboardReply;
  profile: ProfileReply;
  history: HistoryReply;
  rating_history: RatingHistoryReply;
  qr_code: QrCodeReply;
  analysis: AnalysisReply;
  create_tournament: TournamentOpenedReply;
  join_tournament: TournamentOpenedReply;
  pause_tournament: Ok;
  leave_tournament: Ok;
  start_tournament: Ok;
  end_tournament: Ok;
  remove_entrant: Ok;
  watch_tournament: TournamentOpenedReply;
  unwatch_tournament: Ok;
  tournaments: TournamentsReply;
  crosstable: CrosstableReply;
  tournament_games: TournamentGamesReply;
  export_tournament: ExportReply;
}
/**
 * `games` lists your unfinished games; a `game` event follows for each.
 *
 * `missed` has the games that ended while you were away. Each is given once.
 */
interface SignedInReply {
  player: Player;
  token: string;
  games: string[];
  missed: Summary[];
}
/**
 * A person, a remote bot, or an installed engine, whose id is `engine:` and its name.
 *
 * A person or a bot that is not `registered` is a guest, who may have chosen any name.
 */
interface Player {
  id: string;
  name: string;
  kind: ("human" | "engine" | "bot") | (string & {});
  registered: boolean;
}
/**
 * A game in a list. `rows` is empty if its variant is no longer installed.
 */
interface Summary {
  game: string;
  variant: string;
  mode: ("friend" | "engine" | "self" | "match" | "exhibition") | (string & {});
  status: ("waiting" | "playing" | "over") | (string & {});
  rated: boolean;
  private: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [Seat | null, Seat | null];
  rows: string[];
  regions: Region[];
  moves: number;
  outcome: Outcome | null;
  started: number;
  watchers: number;
  tournament: string | null;
  faint: [number, number][];
}
/**
 * A player in a game. `away` is the seconds that an absent player has left to return.
 */
interface Seat {
  id: string;
  name: string;
  kind: ("human" | "engine" | "bot") | (string & {});
  registered: boolean;
  rating: number | null;
  provisional: boolean;
  change: number | null;
  away: number | null;
}
/**
 * How a game ended. `winner` is a seat, or `None` for a draw or an aborted game.
 *
 * `draw` says why a game was drawn although there were moves left.
 */
interface Outcome {
  winner: number | null;
  lines: [number, number][][];
  reason:
    ("rules" | "resigned" | "timeout" | "abandoned" | "aborted" | "engine_failed") | (string & {});
  draw: ("repetition" | "length") | (string & {}) | null;
}
/**
 * What every `ok` has. `Replies` gives the rest of its fields.
 */
interface Ok {
  type: "ok";
  id: number;
}
/**
 * What is installed, in menu order, and the seconds until a seek may get a computer.
 *
 * `address` is where others reach this site, for links made by a client that came by `localhost`.
 * `max_games` is how many unfinished games a player may have, if there is a limit.
 */
interface CatalogReply {
  variants: VariantInfo[];
  engines: EngineInfo[];
  computer_wait: number;
  phrases: Phrase[];
  address: string | null;
  max_games: number | null;
}
/**
 * A variant. `description` is one line and `rules` is how to play.
 *
 * `max_moves` is `None` if each move fills one empty cell and passes the turn. Otherwise a game is
 * drawn after that many moves, or when a position occurs for the third time.
 */
interface VariantInfo {
  name: string;
  title: string;
  description: string;
  rules: string;
  width: number;
  height: number;
  falls: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  marks: [string, string];
  max_moves: number | null;
}
/**
 * An engine, and the variants that it plays.
 */
interface EngineInfo {
  name: string;
  title: string;
  description: string;
  variants: string[];
}
/**
 * Something that a player may `say`.
 */
interface Phrase {
  name: string;
  text: string;
}
/**
 * You, under the new name.
 */
interface RenamedReply {
  player: Player;
}
/**
 * A code for `hello` that works once, for `seconds`.
 */
interface TransferReply {
  code: string;
  seconds: number;
}
/**
 * A game's id, and to the creator of a game that waits for a friend, its invite.
 */
interface OpenedReply {
  game: string;
  invite: string | null;
}
/**
 * The first 100 of `total`, those who have been listed longest first.
 */
interface BotsReply {
  total: number;
  bots: ProfileReply[];
}
/**
 * A player, with a rating for each variant that they have played rated.
 *
 * `challenges` says whether they take any. `variants` is what a bot or an engine plays, if known.
 */
interface ProfileReply {
  player: Player;
  ratings: Rating[];
  online: boolean;
  challenges: boolean;
  variants: string[] | null;
}
/**
 * A Glicko-2 rating in one variant, and the rated games behind it.
 */
interface Rating {
  variant: string;
  rating: number;
  deviation: number;
  provisional: boolean;
  wins: number;
  losses: number;
  draws: number;
}
/**
 * The game that the command led to, if there is one yet.
 */
interface MaybeGameReply {
  game: string | null;
}
/**
 * A best move in position `seq`, with its reason as a word and as a sentence.
 */
interface HintReply {
  seq: number;
  move: Move;
  reason: string;
  text: string;
}
/**
 * On one screen, `wins` are the first seat's and `losses` are the second seat's wins.
 */
interface ScoreboardReply {
  wins: number;
  losses: number;
  draws: number;
  played: number;
  run: number;
  best_run: number;
}
/**
 * Established players by rating, then provisional ones.
 */
interface LeaderboardReply {
  page: number;
  pages: number;
  total: number;
  standings: Standing[];
  variant: string | null;
}
/**
 * A row of a leaderboard. `available` says that the player can be challenged now.
 */
interface Standing {
  variant: string;
  rating: number;
  deviation: number;
  provisional: boolean;
  wins: number;
  losses: number;
  draws: number;
  rank: number;
  player: Player;
  available: boolean;
}
/**
 * A page of finished games. `next` is the `before` of the following page, if there is one.
 */
interface HistoryReply {
  games: Summary[];
  next: number | null;
}
/**
 * Oldest first, in all variants.
 */
interface RatingHistoryReply {
  points: RatingPoint[];
}
/**
 * A rating after `game`, which began at Unix time `time` and moved it by `change`.
 */
interface RatingPoint {
  variant: string;
  game: string;
  time: number;
  rating: number;
  change: number;
}
/**
 * One string for each row, with `#` for a dark square and `.` for a light one. No border.
 */
interface QrCodeReply {
  rows: string[];
}
/**
 * `steps[0]` is the start and `steps[n]` follows move n; `losing_move` is such an n.
 */
interface AnalysisReply {
  solved: boolean;
  steps: Step[];
  losing_move: number | null;
}
/**
 * A position, and the `move` that led to it, with the `best` moves that there were instead.
 *
 * It has a `value` where that is proved, and otherwise an `estimate`, as in those two events.
 * `mover` is the seat that made the move.
 */
interface Step {
  rows: string[];
  regions: Region[];
  move: Move | null;
  value: Value | null;
  verdict: ("best" | "good" | "mistake") | (string & {}) | null;
  best: Move[];
  estimate: number | null;
  note: Note | null;
  mover: number | null;
  faint: [number, number][];
  effect: Effect | null;
}
/**
 * The result under best play: `winner` (`None`: a draw) after `moves` more moves.
 */
interface Value {
  winner: number | null;
  moves: number;
}
/**
 * What an engine or a bot said of its move. `value` is from -1 to 1, for the mover.
 */
interface Note {
  text: string;
  value: number | null;
}
/**
 * What a move did, where it did more or less than put its mark on an empty cell.
 *
 * `action` is what happened on the move's own cell: a mark was put there (`place`), was lifted
 * (`lift`) or slid there from `origin` (`slide`), or none of those (`choose`). `removed` has the
 * other marks that went, and `added` those that appeared on other cells.
 */
interface Effect {
  action: ("place" | "lift" | "slide" | "choose") | (string & {});
  origin: [number, number] | null;
  removed: Move[];
  added: Move[];
}
/**
 * A tournament's id, and the code that lets others join it.
 */
interface TournamentOpenedReply {
  tournament: string;
  invite: string;
}
/**
 * Public ones that are `open` or running, and `finished`. `own` you organised or entered.
 */
interface TournamentsReply {
  open: TournamentSummary[];
  finished: TournamentSummary[];
  own: TournamentSummary[];
}
/**
 * A tournament's terms, and how far it has come. `total` is its number of entrants.
 *
 * `initial` and `increment` are its clock. `round` is 0 before the first, and in an arena.
 * `created`, `starts` and `ended` are Unix times; `starts` is `None` if it waits to be started.
 * Once it is over, `winner_count` share rank 1, and `winners` has the first three of them.
 */
interface TournamentSummary {
  tournament: string;
  name: string;
  format: ("arena" | "swiss" | "round-robin") | (string & {});
  variant: string;
  status: ("waiting" | "playing" | "over") | (string & {});
  organiser: Player;
  rated: boolean;
  private: boolean;
  allow: ("anyone" | "people" | "bots") | (string & {});
  initial: number;
  increment: number;
  rest: number;
  minutes: number | null;
  round: number;
  rounds: number | null;
  total: number;
  max_entrants: number;
  created: number;
  starts: number | null;
  ended: number | null;
  winners: Player[];
  winner_count: number;
}
/**
 * `points[i][j]` is what `players[i]` scored against `players[j]`; `None` if they never met.
 */
interface CrosstableReply {
  page: number;
  pages: number;
  players: Player[];
  points: (number | null)[][];
}
/**
 * A page of results, newest first.
 */
interface TournamentGamesReply {
  page: number;
  pages: number;
  total: number;
  games: TournamentGame[];
}
/**
 * A result, with `players` and `points` by seat. `game` is `None` if it was never begun.
 *
 * A bye has one player. `winner` is a seat, or `None` if there is none.
 */
interface TournamentGame {
  game: string | null;
  round: number;
  players: Player[];
  points: number[];
  winner: number | null;
  result: ("win" | "draw" | "forfeit" | "bye" | "void") | (string & {});
}
/**
 * A part of a file called `filename`. `next` is the `start` of the next, if there is one.
 */
interface ExportReply {
  filename: string;
  text: string;
  next: number | null;
}
/**
 * A refusal. `id` is there if the command had one, and `game` if it is about a game.
 */
interface ErrorReply {
  type: "error";
  id?: number | null;
  code:
    | (
        | "bad_message"
        | "not_signed_in"
        | "bad_token"
        | "bad_password"
        | "name_taken"
        | "not_found"
        | "forbidden"
        | "not_your_turn"
        | "stale"
        | "illegal_move"
        | "game_over"
        | "seat_taken"
        | "rate_limited"
        | "unavailable"
      )
    | (string & {});
  message: string;
  game?: string | null;
}
/**
 * An index, not a message: each event by its type.
 */
interface Events {
  game: GameEvent;
  watchers: WatchersEvent;
  value: ValueEvent;
  estimate: EstimateEvent;
  noted: NotedEvent;
  busy: BusyEvent;
  said: SaidEvent;
  renamed: RenamedEvent;
  signed_out: SignedOutEvent;
  announcement: AnnouncementEvent;
  catalog_changed: CatalogChangedEvent;
  seek_ended: SeekEndedEvent;
  lobby: LobbyEvent;
  activity: ActivityEvent;
  tv: TvEvent;
  challenge: ChallengeEvent;
  tournament: TournamentEvent;
  tournament_boards: TournamentBoardsEvent;
  entrant: EntrantEvent;
}
/**
 * The whole truth about a game.
 *
 * `movers` has the seat that made each move of `history`, and `effect` is that of the last one.
 * `faint` has the cells whose marks are to be drawn faint.
 */
interface GameEvent {
  type: "game";
  game: string;
  seq: number;
  rev: number;
  variant: string;
  mode: ("friend" | "engine" | "self" | "match" | "exhibition") | (string & {});
  status: ("waiting" | "playing" | "over") | (string & {});
  rated: boolean;
  private: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [Seat | null, Seat | null];
  turn: number;
  rows: string[];
  legal: Move[];
  history: Move[];
  regions: Region[];
  clock: Clock | null;
  outcome: Outcome | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  rematch: [boolean, boolean];
  next: string | null;
  score: Score | null;
  offer_ended: OfferEnded | null;
  counted: boolean;
  tournament: string | null;
  challenged: Player | null;
  movers: number[];
  faint: [number, number][];
  effect: Effect | null;
}
/**
 * Seconds. `remaining` is by seat, as of sending; the clock of seat `running` counts down.
 *
 * `first_move` is the time left for that seat's first move, where the game ends without it.
 */
interface Clock {
  initial: number;
  increment: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  remaining: [number, number];
  running: number | null;
  first_move: number | null;
}
/**
 * The results of a game and those that it is a rematch of. `wins` is by this game's seats.
 */
interface Score {
  /**
   * @minItems 2
   * @maxItems 2
   */
  wins: [number, number];
  draws: number;
}
/**
 * Why the last offer of a rematch came to nothing, and whose doing that was.
 *
 * `text` is the reason that a bot gave.
 */
interface OfferEnded {
  seat: number;
  reason: ("declined" | "withdrawn" | "left") | (string & {});
  text: string | null;
}
/**
 * How many connections watch a game, on all servers.
 */
interface WatchersEvent {
  type: "watchers";
  game: string;
  count: number;
}
/**
 * The result of position `seq` under best play: `winner` (`None`: a draw) after `moves`.
 */
interface ValueEvent {
  type: "value";
  game: string;
  seq: number;
  winner: number | null;
  moves: number;
}
/**
 * In place of a `value` that is not proved: from -1, a win for seat 1, to 1, for seat 0.
 */
interface EstimateEvent {
  type: "estimate";
  game: string;
  seq: number;
  estimate: number;
}
/**
 * The latest note of each seat, as of position `seq`; `None` if its last move had none.
 */
interface NotedEvent {
  type: "noted";
  game: string;
  seq: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  notes: [Note | null, Note | null];
}
/**
 * The engine that is to move in position `seq` waits for a worker, behind `ahead` others.
 */
interface BusyEvent {
  type: "busy";
  game: string;
  seq: number;
  ahead: number;
}
/**
 * The player in `seat` has sent a phrase. Only the game's two players get it.
 */
interface SaidEvent {
  type: "said";
  game: string;
  seat: number;
  phrase: string;
  text: string;
}
/**
 * You have a new name or have registered, perhaps from another of your connections.
 */
interface RenamedEvent {
  type: "renamed";
  player: Player;
}
/**
 * This connection's token no longer signs you in, and the server is closing the connection.
 *
 * `text` says why in a sentence.
 */
interface SignedOutEvent {
  type: "signed_out";
  cause: ("revoked" | "banned" | "deleted") | (string & {});
  text: string;
}
/**
 * The operator's message to everyone, to show for `seconds` more. It replaces any other.
 *
 * One that is sent again, after a reconnection, has the same `announcement`. An empty `text`
 * withdraws the last.
 */
interface AnnouncementEvent {
  type: "announcement";
  announcement: string;
  text: string;
  seconds: number;
}
/**
 * A variant or an engine has come, gone or changed. Ask for the `catalog` again.
 */
interface CatalogChangedEvent {
  type: "catalog_changed";
}
/**
 * This connection's seek was matched to `game`, or ended from another connection.
 */
interface SeekEndedEvent {
  type: "seek_ended";
  game: string | null;
}
/**
 * One page of the live public games, best first.
 *
 * `displaced` has games that were on this page and are still live, so that a list can keep them.
 */
interface LobbyEvent {
  type: "lobby";
  page: number;
  pages: number;
  total: number;
  games: Summary[];
  variant: string | null;
  kind: ("people" | "ais") | (string & {}) | null;
  displaced: Summary[];
}
/**
 * How many are online and playing, who is waiting, and the game that is on TV.
 */
interface ActivityEvent {
  type: "activity";
  online: number;
  playing: number;
  waiting: number;
  seekers: Seeker[];
  tv: Summary | null;
}
/**
 * A player who waits for a rated game in any of `variants`, with their rating in each.
 */
interface Seeker {
  player: Player;
  variants: string[];
  ratings: number[];
  initial: number;
  increment: number;
}
/**
 * TV now shows `game`, whose events follow.
 */
interface TvEvent {
  type: "tv";
  game: string;
}
/**
 * `challenger` has challenged `player`. Both are told, and told again how it ended.
 *
 * `player` accepts with `join` and the `invite`, and would have `seat`. `initial` and `increment`
 * are the clock, if there is one. `seconds` is how long it stays open. `reason` is a bot's.
 */
interface ChallengeEvent {
  type: "challenge";
  game: string;
  invite: string | null;
  status: ("open" | "accepted" | "declined" | "withdrawn" | "left" | "expired") | (string & {});
  challenger: Player;
  player: Player;
  variant: string;
  rated: boolean;
  seat: number;
  initial: number | null;
  increment: number | null;
  seconds: number | null;
  reason: string | null;
}
/**
 * A tournament that you watch, with one page of its standings.
 *
 * `seconds` is the time, as of sending, to a set start or to an arena's end. `games` counts
 * the results. Once it is over, `ending` says why, and `podium` has up to 40 rows of ranks 1 to 3.
 */
interface TournamentEvent {
  tournament: string;
  name: string;
  format: ("arena" | "swiss" | "round-robin") | (string & {});
  variant: string;
  status: ("waiting" | "playing" | "over") | (string & {});
  organiser: Player;
  rated: boolean;
  private: boolean;
  allow: ("anyone" | "people" | "bots") | (string & {});
  initial: number;
  increment: number;
  rest: number;
  minutes: number | null;
  round: number;
  rounds: number | null;
  total: number;
  max_entrants: number;
  created: number;
  starts: number | null;
  ended: number | null;
  winners: Player[];
  winner_count: number;
  type: "tournament";
  invite: string;
  page: number;
  pages: number;
  standings: TournamentStanding[];
  podium: TournamentStanding[];
  games: number;
  seconds: number | null;
  ending: ("finished" | "organiser" | "no_pairings" | "deserted" | "limit") | (string & {}) | null;
}
/**
 * An entrant. Those who are level share a `rank`. `tiebreak` is Sonneborn-Berger.
 *
 * `recent` is their last results, oldest first: W, D, L, or B for a bye. `double` says that their
 * next game of an arena counts double. `game` is the one that they are playing. `namesake` is 2
 * for the second entrant of a name, 3 for the third, and otherwise 1.
 */
interface TournamentStanding {
  rank: number;
  player: Player;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  byes: number;
  tiebreak: number;
  recent: string;
  double: boolean;
  state: ("active" | "paused" | "left" | "removed") | (string & {});
  game: string | null;
  namesake: number;
}
/**
 * The games in progress in a tournament that you watch: the top 12 of `total`, best first.
 *
 * `displaced` has those that were listed before, so that a list can keep them to their end.
 */
interface TournamentBoardsEvent {
  type: "tournament_boards";
  tournament: string;
  total: number;
  games: Summary[];
  displaced: Summary[];
}
/**
 * Your own place in a tournament that you have entered, after `hello` and as it changes.
 *
 * `waiting_for` says what comes next, and `text` says so in a sentence. It is `None` while you
 * play, are not active, or it is over. `seconds` is as in `tournament`.
 */
interface EntrantEvent {
  type: "entrant";
  tournament: string;
  name: string;
  format: ("arena" | "swiss" | "round-robin") | (string & {});
  variant: string;
  status: ("waiting" | "playing" | "over") | (string & {});
  round: number;
  rounds: number | null;
  total: number;
  page: number;
  standing: TournamentStanding;
  waiting_for: ("start" | "pairing" | "round" | "game" | "opponent" | "you") | (string & {}) | null;
  opponent: Player | null;
  text: string;
  seconds: number | null;
}
