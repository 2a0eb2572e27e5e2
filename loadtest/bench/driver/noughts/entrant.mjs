// A tournament's entrant: it thinks, plays a random move, and notes when its games begin and end.
import assert from 'node:assert/strict';
import { Player } from './player.mjs';

/** @typedef {import('./connection.mjs').Connection} Connection */
/** @typedef {import('./connection.mjs').Message} Message */

export class Entrant extends Player {
  /** @type {number[]} When it received the first state of each game. */
  began = [];
  /** @type {number[]} And the last. */
  ended = [];
  #tournament;
  #think;

  /** @param {Connection} connection @param {string} tournament @param {number} think mean milliseconds */
  constructor(connection, tournament, think) {
    super(connection);
    this.#tournament = tournament;
    this.#think = think;
    connection.onEvent = ({ type, standing }) => {
      assert(type !== 'entrant' || standing.state === 'active', 'an entrant was paused');
    };
  }

  /** Hurries through its game, and gets no more. */
  pause() {
    this.#think = 0;
    this.connection.onEvent = () => {};
    return this.connection.ask({ type: 'pause_tournament', tournament: this.#tournament });
  }

  /** @param {Message} event */
  check({ tournament, outcome }) {
    assert.equal(tournament, this.#tournament);
    if (outcome) assert.equal(outcome.reason, 'rules');
  }

  begin() {
    this.began.push(performance.now());
  }

  end() {
    this.ended.push(performance.now());
  }

  /** @param {Message} event */
  move(event) {
    setTimeout(() => super.move(event), this.#think * (0.2 + 1.6 * Math.random()));
  }

  /** @param {Message} event */
  choose({ legal }) {
    const [x, y] = legal[Math.floor(Math.random() * legal.length)];
    return { x, y };
  }

  /** @param {number} ply */
  counted(ply) {
    return ply % 2 !== this.seat;
  }
}
