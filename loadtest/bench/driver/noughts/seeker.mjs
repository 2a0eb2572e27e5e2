// A player of rated games: it seeks classic, plays on the clock, and seeks again.
import assert from 'node:assert/strict';
import { ScriptedPlayer } from './player.mjs';
import { CLASSIC_WIN } from './scripts.mjs';

/** @typedef {import('./connection.mjs').Connection} Connection */
/** @typedef {import('./connection.mjs').Message} Message */

export class Seeker extends ScriptedPlayer {
  /** @type {number | null} When its present seek began. */
  seekingSince = null;
  /** @type {number | null} Its rating after its last game. */
  #rating = null;
  #opponents;
  #seek;

  /**
   * @param {Connection} connection
   * @param {Set<string>} opponents the ids of the players whom it may be given
   * @param {{initial: number, increment: number}} [clock] if not the server's default
   */
  constructor(connection, opponents, clock) {
    super(connection, CLASSIC_WIN);
    this.#opponents = opponents;
    this.#seek = { type: 'seek', variants: ['classic'], ...(clock && { clock }) };
  }

  seek() {
    this.seekingSince = performance.now();
    this.connection.ask(this.#seek);
  }

  /** @param {Message} event */
  begin({ rated, clock, seats }) {
    assert(rated && clock, 'a seek led to a game with no rating or no clock');
    assert(this.#opponents.has(seats[1 - this.seat].id), 'a seek led to the wrong opponent');
    // A rating and its change are rounded separately.
    const kept = this.#rating === null || Math.abs(seats[this.seat].rating - this.#rating) <= 1;
    assert(kept, 'the last change of rating was not kept');
    this.seekingSince = null;
  }

  /** @param {Message} event */
  end({ seats, outcome: { winner } }) {
    assert(seats[winner].change > 0 && seats[1 - winner].change < 0, 'a rated game changed no rating');
    this.#rating = seats[this.seat].rating + seats[this.seat].change;
    this.seek();
  }
}
