/** Your unfinished practice games: which may be dropped, and making room at the server's limit. */

import { isPractice, seatOf } from "../net/games.js";
import { Refusal } from "../net/socket.js";
import { plural } from "../ui/format.js";
import { askFirst } from "../ui/question.js";
import { hasMoved } from "./movers.js";

/** @import { Page, Services } from "../router.js" */

/**
 * Whether the player has a move on the board, and so something to lose.
 * @param {Game} game
 * @param {Player} player
 */
export function isBegun(game, player) {
  return game.seats.some((seated, seat) => seated?.id === player.id && hasMoved(game, seat));
}

/**
 * Calls off the practice games in which the player has made no move.
 * @param {Services} services
 * @param {string} [spared]
 */
export async function dropUntouched({ server, games }, spared) {
  const untouched = games
    .mine()
    .filter((game) => isPractice(game) && !isBegun(game, server.player) && game.game !== spared);
  // One that has just ended by itself is refused, which is as good.
  await Promise.allSettled(untouched.map(({ game }) => server.ask("abort", { game })));
}

/**
 * "Classic against Hard, after 3 moves".
 * @param {Services} services
 * @param {Game} game
 */
export function describe({ server, catalog }, game) {
  const level = game.seats[1 - (seatOf(game, server.player) ?? 0)]?.name;
  const opponent = game.mode === "self" ? "for 2 players" : `against ${level}`;
  const { title } = catalog.variantOf(game);
  return `${title} ${opponent}, after ${plural(game.history.length, "move")}`;
}

/**
 * Runs a command that starts a game. If the player has too many, it calls off a practice game and
 * tries again: an untouched one, or else the oldest, if the player agrees.
 * @template T
 * @param {Services & Pick<Page, "signal">} page
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
export async function withRoom(page, start) {
  const { server, games, signal } = page;
  try {
    return await start();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "rate_limited")) throw error;
    // The same code refuses games that are started too quickly, which no calling off would cure.
    const limit = (await server.ask("catalog", {}, signal)).max_games;
    const mine = games.mine();
    const practice = mine.filter(isPractice);
    const untouched = practice.findLast((game) => !isBegun(game, server.player));
    const oldest = untouched ?? practice.at(-1);
    if (!limit || mine.length < limit || !oldest) throw error;
    const full = `You have ${plural(mine.length, "unfinished game")}, and the limit is ${limit}.`;
    const question = {
      title: "Discard your oldest game?",
      text: `${full} The oldest is ${describe(page, oldest)}.`,
      yes: "Discard it",
      no: "Keep it",
      danger: true,
      signal,
    };
    if (!untouched && !(await askFirst(question))) {
      signal.throwIfAborted();
      throw new Refusal({ code: error.code, message: `${full} Finish or discard one first.` });
    }
    await server.ask("abort", { game: oldest.game });
    return withRoom(page, start);
  }
}
