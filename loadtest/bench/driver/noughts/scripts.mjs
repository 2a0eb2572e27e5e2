// Games whose moves are fixed beforehand, so that every state of them is known and cheap to check.
import assert from 'node:assert/strict';

/** @typedef {import('./connection.mjs').Message} Message */

export class Script {
  /** @type {string[][]} The rows after each number of moves. */
  #rows = [];
  #cells;
  #winner;

  /**
   * @param {string} picture Each cell holds the number of the move that takes it, or a dot.
   * @param {number | null} winner The seat that wins with the last move, or null for a draw.
   */
  constructor(picture, winner) {
    const grid = picture.trim().split('\n').map((line) => line.trim().split(/ +/).map(Number));
    /** @type {{x: number, y: number}[]} */
    this.moves = [];
    grid.forEach((row, y) => row.forEach((number, x) => number && (this.moves[number - 1] = { x, y })));
    for (let ply = 0; ply <= this.moves.length; ply++) {
      this.#rows.push(grid.map((row) => row.map((number) => (number <= ply ? 'OX'[number % 2] : '.')).join('')));
    }
    this.#cells = grid.flat().length;
    this.#winner = winner;
  }

  /** Fails unless the event is a state of this game. @param {Message} event */
  check(event) {
    if (!this.#fits(event)) assert.fail(`a wrong state: ${JSON.stringify(event)}`);
  }

  /** @param {Message} event */
  #fits({ status, rows, history, legal, turn, outcome }) {
    const ply = history.length;
    if (!this.#rows[ply]?.every((row, y) => row === rows[y])) return false;
    if (!history.every((move, i) => move[0] === this.moves[i].x && move[1] === this.moves[i].y)) return false;
    if (status === 'waiting') return ply === 0;
    if (ply < this.moves.length) return status === 'playing' && turn === ply % 2 && legal.length === this.#cells - ply;
    return status === 'over' && outcome.reason === 'rules' && outcome.winner === this.#winner;
  }
}

export const CLASSIC_DRAW = new Script(
  `1 4 7
   9 2 8
   6 5 3`,
  null,
);

// As long as the draw. A draw between equals would change no rating.
export const CLASSIC_WIN = new Script(
  `1 4 7
   8 2 9
   6 5 3`,
  0,
);

export const GOMOKU_WIN = new Script(
  `.  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  . 26 21 18 24  .  .  .  .  .  .
   .  .  .  . 28 13 10  9 14 27  .  .  .  .  .
   .  .  .  . 22  8  3  2 11 19 34  .  .  .  .
   .  .  .  . 17 12  4  1  6 16 29  .  .  .  .
   .  .  .  . 30 20  7  5 15 23 32  .  .  .  .
   .  .  .  .  . 36 38 25 40  .  .  .  .  .  .
   .  .  .  .  . 31 33 35 37 41  .  .  .  .  .
   .  .  .  .  .  .  .  . 39  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
   .  .  .  .  .  .  .  .  .  .  .  .  .  .  .`,
  0,
);
