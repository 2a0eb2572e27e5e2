/** The latest state of each game that the server has told us about. */

/** @import { Connection } from "./connection.js" */

const KEPT = 100;

export class Games {
  /** @type {Map<string, Game>} Least recently changed first. */
  #known = new Map();
  #server;

  /** @param {Connection} server */
  constructor(server) {
    this.#server = server;
    server.on("game", (game) => this.#keep(game));
    // A game that is missing from the list ended while we were away.
    server.on("online", ({ games }) => {
      for (const id of this.#known.keys()) if (!games.includes(id)) this.#known.delete(id);
    });
  }

  /** Your unfinished games, most recently changed first. */
  mine() {
    return [...this.#known.values()].filter((game) => this.#isMine(game)).reverse();
  }

  /**
   * Calls `listener` with a game's state, now and on each change, until `signal` aborts.
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {(game: Game, invite: string | null) => void} listener
   * @param {(error: unknown) => void} lost
   */
  async follow(id, signal, listener, lost) {
    const opened = await this.#server.subscribe("watch", { game: id }, signal, lost);
    const tell = (/** @type {Game | undefined} */ game) => {
      if (game?.game === opened.game) listener(game, opened.invite);
    };
    this.#server.on("game", tell, signal);
    tell(this.#known.get(opened.game));
  }

  /** @param {Game} game */
  #isMine(game) {
    return game.status !== "over" && seatOf(game, this.#server.player) !== null;
  }

  /** @param {Game} game */
  #keep(game) {
    this.#known.delete(game.game);
    this.#known.set(game.game, game);
    for (const [id, old] of this.#known) {
      if (this.#known.size <= KEPT) break;
      if (!this.#isMine(old)) this.#known.delete(id);
    }
  }
}

/**
 * The first seat that `player` holds, or null for a watcher.
 * @param {Listed} game
 * @param {Player} player
 */
export function seatOf(game, player) {
  const seat = game.seats.findIndex((seated) => seated?.id === player.id);
  return seat < 0 ? null : seat;
}

/**
 * Whether this is an unrated game against the computer or on one screen.
 * @param {Listed} game
 */
export function isPractice(game) {
  return !game.rated && (game.mode === "engine" || game.mode === "self");
}
