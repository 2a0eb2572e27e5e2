// Noughts behind the interface that the peers' drivers have. There a game runs on for ever; here
// both players ask for a real rematch after every draw, and watchers follow it.
import { DRAW } from '../rules.mjs';
import { Connection } from './connection.mjs';
import { CLASSIC_DRAW } from './scripts.mjs';

/** @typedef {import('./connection.mjs').Message} Message */

class Participant {
  #listener = () => {};
  // Updated in place: keeping whole events would make the driver's own collector the bottleneck.
  #state = { ply: 0, board: Array(9).fill(0), result: 0 };
  #games;
  #game;
  #seq;
  #playing = false;
  #rematches = 0;
  #pending = null;

  /** @param {string} url @param {number} games to play before it asks for no more @param {string} [token] */
  static async open(url, games, token) {
    const participant = new Participant(new Connection(url), games);
    await participant.connection.signIn(token);
    return participant;
  }

  /** @param {Connection} connection @param {number} games */
  constructor(connection, games) {
    this.connection = connection;
    this.#games = games;
    connection.onGame = (event) => this.#update(event);
  }

  /** @param {number} square */
  move(square) {
    this.#pending = this.#playing ? null : square;
    if (!this.#playing) return;
    const [x, y] = [square % 3, Math.floor(square / 3)];
    this.connection.send({ type: 'move', game: this.#game, seq: this.#seq, x, y });
  }

  state() {
    return this.#state;
  }

  /** @param {(state: object) => void} listener */
  onState(listener) {
    this.#listener = listener;
  }

  drop() {
    this.connection.drop();
  }

  async rejoin() {
    const back = await Participant.open(this.connection.url, this.#games, this.connection.token);
    await back.connection.ask({ type: 'ping' }); // Its reply follows the games.
    return back;
  }

  /** @param {Message} event */
  #update(event) {
    CLASSIC_DRAW.check(event);
    const { game, seq, status, rows, history, outcome } = event;
    if (game !== this.#game) {
      if (this.#game) this.#rematches++;
      this.#game = game;
    } else if (seq === this.#seq) return;
    this.#seq = seq;
    this.#playing = status === 'playing';
    const opener = this.#rematches % 2;
    for (let square = 0; square < 9; square++) {
      const mark = rows[Math.floor(square / 3)][square % 3];
      this.#state.board[square] = mark === '.' ? 0 : mark === 'X' ? opener + 1 : 2 - opener;
    }
    this.#state.ply = this.#rematches * 9 + history.length;
    this.#state.result = outcome ? DRAW : 0;
    if (outcome && this.#rematches + 1 < this.#games) this.connection.send({ type: 'rematch', game });
    if (this.#pending !== null) this.move(this.#pending);
    this.#listener(this.state());
  }
}

/** @param {string} url @param {number} games */
export async function createGame(url, games = Number.POSITIVE_INFINITY) {
  const players = [await Participant.open(url, games), await Participant.open(url, games)];
  const [host, guest] = players.map((player) => player.connection);
  const created = await host.ask({ type: 'create', variant: 'classic', opponent: 'friend' });
  await guest.ask({ type: 'join', invite: created.invite });
  await host.ask({ type: 'ping' });
  const watch = async () => {
    const watcher = await Participant.open(url, 0);
    await watcher.connection.ask({ type: 'watch', game: created.game, follow: true });
    return watcher;
  };
  return { players, watch };
}
