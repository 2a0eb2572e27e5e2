// Playing the drawn game over and over, and checking every state that arrives.
import assert from 'node:assert/strict';
import { DRAW } from './rules.mjs';

const SQUARES = [0, 4, 8, 1, 7, 6, 2, 5, 3]; // A draw. The seats take turns to open.

/**
 * Returns a function that sends the next move. A move is complete once the opponent and every
 * spectator have seen it, and then `completed` is called.
 * @param {object[]} players @param {object[]} spectators @param {() => void} completed
 */
export function mover(players, spectators, completed) {
  let { ply } = players[0].state();
  let waiting;
  for (const connection of [...players, ...spectators]) {
    let seen = ply;
    connection.onState((state) => {
      if (state.ply <= seen) return;
      seen = state.ply;
      if (seen <= ply || connection === players[ply % 2]) return; // The mover's own copy.
      assert.equal(state.board.length, 9);
      assert.equal(state.board[SQUARES[ply % 9]], (ply % 2) + 1);
      assert.equal(state.result, ply % 9 === 8 ? DRAW : 0);
      if (--waiting) return;
      ply++;
      completed();
    });
  }
  return () => {
    waiting = 1 + spectators.length;
    players[ply % 2].move(SQUARES[ply % 9]);
  };
}

/**
 * Closed loop: each move is sent as soon as the last is complete, while `goOn` returns true.
 * @param {object[]} players @param {object[]} spectators @param {(ms: number) => unknown} goOn
 */
export function playFlatOut(players, spectators, goOn) {
  let sentAt = performance.now();
  const send = mover(players, spectators, () => {
    const now = performance.now();
    if (!goOn(now - sentAt)) return;
    sentAt = now;
    send();
  });
  send();
}

/** @param {object[]} players @param {number} count */
export const playMoves = (players, count) =>
  new Promise((resolve) => playFlatOut(players, [], () => --count > 0 || resolve()));

/**
 * Open loop: moves fall due at a fixed rate, in turn over the games, and each is timed from when it
 * was due, so that a stall shows in every move that it holds up.
 * @param {{players: object[]}[]} games @param {number} rate @param {number} total
 * @param {AbortSignal} [stop] ends it before `total`
 * @returns {Promise<Float64Array>} the milliseconds that each move took, in the order due
 */
export function playAtRate(games, rate, total, stop) {
  const latencies = new Float64Array(total);
  const start = performance.now();
  const dueAt = (number) => start + (number * 1000) / rate;
  return new Promise((resolve) => {
    let done = 0;
    const tables = games.map(({ players }) => {
      const owed = [];
      const send = mover(players, [], () => {
        const number = owed.shift();
        latencies[number] = performance.now() - dueAt(number);
        if (owed.length) send();
        if (++done === total) resolve(latencies.subarray(0, total));
      });
      return (number) => owed.push(number) === 1 && send();
    });
    let next = 0;
    stop?.addEventListener('abort', () => (total = Math.min(total, next + 1)));
    const timer = setInterval(() => {
      for (; next < total && dueAt(next) <= performance.now(); next++) {
        tables[next % tables.length](next);
      }
      if (next === total) clearInterval(timer);
    }, 1);
  });
}
