/** Which seat made which move. A seat may move several times in a row. */

/** @typedef {Pick<Game, "history" | "movers">} Played */

/**
 * The seat that made `history[index]`. A server that sends no `movers` alternates them.
 * @param {Played} game
 * @param {number} index
 */
export function moverOf({ movers }, index) {
  return movers?.[index] ?? index % 2;
}

/**
 * @param {Played} game
 * @param {number} seat
 */
export function hasMoved(game, seat) {
  return game.history.some((_, index) => moverOf(game, index) === seat);
}

/** @param {Played} game */
export function haveBothMoved(game) {
  return hasMoved(game, 0) && hasMoved(game, 1);
}

/**
 * How many moves the seat to move has already made in this turn.
 * @param {Played & Pick<Game, "turn">} game
 */
export function movesThisTurn(game) {
  const other = game.history.findLastIndex((_, index) => moverOf(game, index) !== game.turn);
  return game.history.length - 1 - other;
}
