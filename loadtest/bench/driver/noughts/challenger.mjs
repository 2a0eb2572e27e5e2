// A player who plays random moves against `hard` in classic, and asks for a rematch after each game.
import assert from 'node:assert/strict';
import { DRAW, emptyBoard, place } from '../rules.mjs';
import { Player } from './player.mjs';

/** @typedef {import('./connection.mjs').Message} Message */

export class Challenger extends Player {
  /** @type {{game: string, ply: number, x: number, y: number} | undefined} Its last move. */
  #sent;

  start() {
    return this.connection.ask({ type: 'create', variant: 'classic', opponent: 'engine', engine: 'hard' });
  }

  /** @param {Message} event */
  check(event) {
    if (!this.#fits(event)) assert.fail(`a wrong state: ${JSON.stringify(event)}`);
  }

  /** @param {Message} event */
  choose({ game, legal }) {
    const [x, y] = legal[Math.floor(Math.random() * legal.length)];
    this.#sent = { game, ply: this.ply, x, y };
    return this.#sent;
  }

  /** The moves of both sides count. */
  counted() {
    return true;
  }

  /** @param {Message} event */
  end(event) {
    assert(event.outcome.winner !== this.seat, '`hard` lost a classic game');
    super.end(event);
  }

  /** Replays the history under the driver's own rules, and compares. @param {Message} event */
  #fits({ game, status, rows, history, legal, turn, outcome }) {
    const state = { board: emptyBoard(), result: 0 };
    if (!history.every(([x, y], ply) => !state.result && place(state, ply % 2, 3 * y + x))) return false;
    if (!state.board.every((mark, square) => '.XO'[mark] === rows[Math.floor(square / 3)][square % 3])) return false;
    const own = game === this.#sent?.game && history[this.#sent.ply];
    if (own && (own[0] !== this.#sent.x || own[1] !== this.#sent.y)) return false;
    if (!state.result) return status === 'playing' && turn === history.length % 2 && legal.length === 9 - history.length;
    const winner = state.result === DRAW ? null : state.result - 1;
    return status === 'over' && outcome.reason === 'rules' && outcome.winner === winner;
  }
}
