// A player of rated games: it seeks classic on the default clock, plays, and seeks again.
import assert from 'node:assert/strict';
import { ScriptedPlayer } from './player.mjs';
import { CLASSIC_WIN } from './scripts.mjs';

/** @typedef {import('./connection.mjs').Connection} Connection */
/** @typedef {import('./connection.mjs').Message} Message */

export class Seeker extends ScriptedPlayer {
  /** @type {number | null} When its present seek began. */
  seekingSince = null;
  /** The games that it has begun, and those of them whose opponent was on another server. */
  games = 0;
  gamesAcross = 0;
  /** @type {number | null} Its rating after its last game. */
  #rating = null;
  #servers;

  /** @param {Connection} connection @param {Map<string, string>} servers each player's server, by id */
  constructor(connection, servers) {
    super(connection, CLASSIC_WIN);
    this.#servers = servers;
  }

  resetCounts() {
    super.resetCounts();
    this.games = this.gamesAcross = 0;
  }

  seek() {
    this.seekingSince = performance.now();
    this.connection.ask({ type: 'seek', variants: ['classic'] });
  }

  /** @param {Message} event */
  begin({ rated, clock, seats }) {
    assert(rated && clock, 'a seek led to a game with no rating or no clock');
    const opponent = this.#servers.get(seats[1 - this.seat].id);
    assert(opponent, 'the opponent is not one of the players');
    // A rating and its change are rounded separately.
    const kept = this.#rating === null || Math.abs(seats[this.seat].rating - this.#rating) <= 1;
    assert(kept, 'the last change of rating was not kept');
    this.seekingSince = null;
    this.games++;
    if (opponent !== this.connection.url) this.gamesAcross++;
  }

  /** @param {Message} event */
  end({ seats, outcome: { winner } }) {
    assert(seats[winner].change > 0 && seats[1 - winner].change < 0, 'a rated game changed no rating');
    this.#rating = seats[this.seat].rating + seats[this.seat].change;
    this.seek();
  }
}
