// Players that act by themselves: each answers a new state at once, with a move or a next game.
import assert from 'node:assert/strict';

/** @typedef {import('./connection.mjs').Connection} Connection */
/** @typedef {import('./connection.mjs').Message} Message */
/** @typedef {import('./scripts.mjs').Script} Script */

/** What every player does. A subclass supplies `check`, `choose` and `counted`. */
export class Player {
  /** The moves that this player has counted. No move is counted by two players. */
  moves = 0;
  /** The new states that it has received. */
  states = 0;
  /** Its seat in the present game, and the moves that it has seen there. */
  seat = 0;
  ply = 0;
  #game = '';
  #previous = '';
  #seq = -1;
  #over = true;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    connection.onGame = (event) => this.#receive(event);
  }

  /** Called with the first state of each game. @param {Message} _event */
  begin(_event) {}

  /** Called with the last state of each game, to ask for the next. @param {Message} event */
  end({ game }) {
    this.connection.send({ type: 'rematch', game });
  }

  /** Called with each state in which it is to move. @param {Message} event */
  move(event) {
    const { x, y } = this.choose(event);
    this.connection.send({ type: 'move', game: event.game, seq: event.seq, x, y });
  }

  /** @param {Message} event */
  #receive(event) {
    const { game, seq, status } = event;
    this.check(event);
    if (game === this.#previous && status === 'over') return;
    if (game !== this.#game) this.#enter(event);
    if (seq === this.#seq) return;
    assert(seq > this.#seq, 'an older state came after a newer one');
    this.#seq = seq;
    this.#over = status === 'over';
    this.states++;
    for (; this.ply < event.history.length; this.ply++) if (this.counted(this.ply)) this.moves++;
    if (this.#over) this.end(event);
    else if (status === 'playing' && event.turn === this.seat) this.move(event);
  }

  /** @param {Message} event */
  #enter(event) {
    assert(this.#over, 'a game began before the last one had ended');
    [this.#previous, this.#game, this.#seq, this.ply] = [this.#game, event.game, -1, 0];
    this.seat = event.seats.findIndex((seat) => seat?.id === this.connection.id);
    assert(this.seat >= 0, 'a game came in which the player has no seat');
    this.begin(event);
  }
}

/** Plays its side of a script against another such player. */
export class ScriptedPlayer extends Player {
  #script;

  /** @param {Connection} connection @param {Script} script */
  constructor(connection, script) {
    super(connection);
    this.#script = script;
  }

  /** @param {Message} event */
  check(event) {
    this.#script.check(event);
  }

  choose() {
    return this.#script.moves[this.ply];
  }

  /** A move counts when the opponent has it. @param {number} ply */
  counted(ply) {
    return ply % 2 !== this.seat;
  }
}
