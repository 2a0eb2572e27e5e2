/** What a picture is to show, from what the server says of a position. */

import { cellsOf, EMPTY, isLift, markOn } from "./places.js";

/**
 * @typedef {object} Extras
 * @property {string} [id] The game. Changes are animated while it stays the same.
 * @property {boolean} [falls]
 * @property {Move[]} [legal]
 * @property {Cell[][]} [lines]
 * @property {Move | null} [last]
 * @property {Cell[]} [faint]
 * @property {Move | null} [lifted] A mark that has yet to be put down. `rows` may lack it.
 * @property {Cell | null} [origin] Where the mark that arrived last has slid from.
 * @property {boolean} [mistake] Whether to show `last` as a mistake.
 * @property {Move | null} [hint]
 * @property {boolean} [estimated] Whether `mistake` and `hint` are unproved.
 *
 * @typedef {Position & Extras} Scene
 */

/**
 * A game as it stands. Its last move is not tinted, nor are its legal moves shown.
 * @param {Listed & Partial<Pick<Game, "history" | "effect">>} game
 * @param {VariantInfo} variant
 * @returns {Scene}
 */
export function gameScene(game, { falls }) {
  const scene = positionScene(game, game.history?.at(-1));
  return { ...scene, id: game.game, falls, lines: game.outcome?.lines };
}

/**
 * @param {Position & Partial<Pick<Step, "faint" | "effect">>} position
 * @param {Move | null | undefined} move The one that led to it.
 * @returns {Scene}
 */
export function positionScene({ rows, regions, faint, effect }, move) {
  const lifted = effect?.action === "lift" ? move : null;
  return { rows, regions, faint, lifted, origin: effect?.origin };
}

/**
 * The likely look of a move that the server has yet to confirm. Only the rules know what else it
 * changes, and what becomes of an opponent's mark that is picked.
 * @param {Scene} scene
 * @param {Move} move
 * @returns {Scene}
 */
export function withPending(scene, move) {
  const { rows, lifted } = scene;
  if (isLift(rows, move)) return { ...scene, lifted: move, origin: null, legal: [], last: move };
  const cells = cellsOf(rows);
  if (markOn(rows, move) === EMPTY) {
    if (lifted) cells[lifted[1]][lifted[0]] = EMPTY;
    cells[move[1]][move[0]] = move[2];
  }
  /** @type {Cell | null} */
  const origin = lifted ? [lifted[0], lifted[1]] : null;
  const after = { rows: cells.map((row) => row.join("")), lifted: null, origin, last: move };
  return { ...scene, ...after, legal: lifted ? [] : scene.legal };
}
