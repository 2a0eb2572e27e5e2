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
    const setPace = () => server.setUrgent(this.mine().some(isOnTheClock));
    server.on("game", (game) => {
      this.#keep(game);
      setPace();
    });
    server.on("online", ({ games }) => {
      this.#dropOutdated(games);
      setPace();
    });
  }

  /** The games that you have a seat in, finished or not, most recently changed first. */
  seated() {
    const { player } = this.#server;
    return [...this.#known.values()].filter((game) => seatOf(game, player) !== null).reverse();
  }

  /** Your unfinished games, most recently changed first. */
  mine() {
    return this.seated().filter((game) => game.status !== "over");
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

  /**
   * A game that is missing from `unfinished` ended while we were away. An offer of a rematch may
   * have ended too, and the server sends again those that stand.
   * @param {string[]} unfinished
   */
  #dropOutdated(unfinished) {
    for (const [id, game] of this.#known) {
      if (game.status === "over") this.#known.set(id, { ...game, rematch: [false, false] });
      else if (!unfinished.includes(id)) this.#known.delete(id);
    }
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

/** @param {Game} game */
export function isOnTheClock(game) {
  return Boolean(game.clock) && game.status === "playing";
}

/**
 * Whether this is an unrated game against the computer or on one screen.
 * @param {Listed} game
 */
export function isPractice(game) {
  return !game.rated && (game.mode === "engine" || game.mode === "self");
}
