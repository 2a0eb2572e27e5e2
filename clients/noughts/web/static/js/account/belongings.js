/** What a player has to lose. */

import { isBegun } from "../game/kept.js";
import { isPractice } from "../net/games.js";
import { plural } from "../ui/format.js";

/** @import { Page } from "../router.js" */

/**
 * In words, such as "2 ratings and 14 finished games". Empty if there is nothing, or no player.
 * @param {Page} page
 */
export async function belongings({ server, games, catalog, signal }) {
  if (!server.player.id) return "";
  const [{ ratings }, history, { own }] = await Promise.all([
    server.ask("profile", {}, signal),
    server.ask("history", {}, signal),
    server.ask("tournaments", {}, signal),
  ]);
  const finished = history.games.length;
  const unfinished = games
    .mine()
    .filter((game) => !isPractice(game) || isBegun(game, server.player));
  const rated =
    ratings.length === 1
      ? `a rating of ${ratings[0].rating} in ${catalog.variant(ratings[0].variant).title}`
      : plural(ratings.length, "rating");
  const parts = [
    ratings.length && rated,
    finished && `${history.next === null ? "" : "more than "}${plural(finished, "finished game")}`,
    unfinished.length && plural(unfinished.length, "unfinished game"),
    own.length && plural(own.length, "tournament"),
  ];
  return new Intl.ListFormat("en-GB").format(parts.flatMap((part) => part || []));
}
