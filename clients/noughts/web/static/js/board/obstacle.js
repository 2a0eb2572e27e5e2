/** Why a player's click or key made no move. */

import { EMPTY, isAt, markOn, moveAt, mustPickAMark } from "./places.js";

/** @import { Telling } from "../game/words.js" */

/**
 * @param {Telling & {game: Game}} telling
 * @param {boolean} toMove Whether the person at this screen is to move.
 * @param {Cell} [cell] None if a digit named a column or an area that cannot be played.
 * @param {string} [mark] The selected mark, where there is a choice.
 */
export function obstacle({ game, variant }, toMove, cell, mark) {
  if (game.status !== "playing") return "";
  if (!toMove) return "It is not your turn yet.";
  const other = cell && moveAt(game.legal, cell, variant.falls);
  if (other) return `${mark} cannot go there, but ${other[2]} can.`;
  if (game.effect?.action === "lift") {
    const again = cell && isAt(cell, game.history.at(-1));
    return `${again ? "That mark is lifted" : "The lifted mark must move"}. Put it on a cell with a dot.`;
  }
  if (mustPickAMark(game)) return "First choose one of the outlined marks.";
  if (variant.falls) return "There is no move in that column.";
  if (cell && markOn(game.rows, cell) !== EMPTY) return "That cell is taken.";
  return `Play ${game.regions.length ? "in a highlighted area" : "on a cell with a dot"}.`;
}
