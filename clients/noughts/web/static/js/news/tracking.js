/** Keeps the list in `seen.js` complete, and fetches the results that came while we were away. */

import { isPractice, seatOf } from "../net/games.js";
import { Refusal } from "../net/socket.js";
import { sitePath } from "../prefix.js";
import { expectNews, forget, loadSeen, UNSEEN } from "./seen.js";

/** @import { Connection } from "../net/connection.js" */

/** More would hold up the first view. The rest are fetched after the next sign-in. */
const MOST_FETCHED = 20;

/** @param {Connection} server */
export function trackGames(server) {
  server.on("game", (game) => {
    const me = seatOf(game, server.player);
    const lonely = game.seats.includes(null);
    const untold = game.status === "over" && (lonely || game.tournament);
    if (me === null || isPractice(game) || untold) forget(game.game);
    else if (lonely) expectNews(game.game, { ...UNSEEN, stage: "invited" });
    else if (game.status !== "over") expectNews(game.game);
  });

  server.on("signed_in", ({ games, missed }) => {
    expectResults(missed);
    const ended = [...loadSeen().keys()].filter((id) => !games.includes(id));
    for (const id of ended.slice(-MOST_FETCHED)) fetchGame(server, id);
  });
}

/** @param {Summary[]} missed As given on signing in, which the server does only once. */
export function expectResults(missed) {
  for (const game of missed) if (!isPractice(game) && !game.tournament) expectNews(game.game);
}

/**
 * The game arrives as an event, like any other.
 * @param {Connection} server
 * @param {string} game
 */
async function fetchGame(server, game) {
  try {
    await server.ask("watch", { game });
    // The game's own view shares this watch.
    if (!isOnScreen(game)) server.tell("unwatch", { game });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "not_found" || error.code === "forbidden") forget(game);
  }
}

/** @param {string} id */
export function isOnScreen(id) {
  return sitePath() === `/game/${id}`;
}
