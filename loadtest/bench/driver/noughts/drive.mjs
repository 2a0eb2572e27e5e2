// Noughts behind the interface that the peers' drivers have. There a game runs on for ever; here
// both players ask for a real rematch after every draw, and watchers follow it.
import assert from 'node:assert/strict';
import { Packr } from 'msgpackr';
import { WebSocket } from 'ws';
import { DRAW } from '../rules.mjs';

const codec = new Packr({ useRecords: false });

class Connection {
  #socket;
  #replies = [];
  #listener = () => {};
  // Updated in place: keeping whole events would make the driver's own collector the bottleneck.
  #state = { ply: 0, board: Array(9).fill(0), result: 0 };
  #game;
  #seq;
  #playing = false;
  #rematches = 0;
  #pending = null;
  #dropped = false;

  /** @param {string} url @param {number} games to play before it asks for no more @param {string} [token] */
  static async open(url, games, token) {
    const connection = Object.assign(new Connection(), { url, games });
    await connection.#connect();
    ({ token: connection.token } = await connection.ask({ type: 'hello', ...(token && { token }) }));
    return connection;
  }

  /** @param {object} command */
  ask(command) {
    this.#send({ ...command, id: 1 });
    return new Promise((resolve) => this.#replies.push(resolve));
  }

  /** @param {number} square */
  move(square) {
    this.#pending = this.#playing ? null : square;
    if (!this.#playing) return;
    const [x, y] = [square % 3, Math.floor(square / 3)];
    this.#send({ type: 'move', game: this.#game, seq: this.#seq, x, y });
  }

  state() {
    return this.#state;
  }

  /** @param {(state: object) => void} listener */
  onState(listener) {
    this.#listener = listener;
  }

  drop() {
    this.#dropped = true;
    this.#socket.terminate();
  }

  async rejoin() {
    const back = await Connection.open(this.url, this.games, this.token);
    await back.ask({ type: 'ping' }); // Its reply follows the games.
    return back;
  }

  #connect() {
    const url = `${this.url.replace('http', 'ws')}/ws`;
    this.#socket = new WebSocket(url, 'noughts.v1.msgpack', { perMessageDeflate: false });
    this.#socket.on('message', (data) => this.#receive(codec.unpack(data)));
    return new Promise((resolve, reject) => this.#socket.on('open', resolve).on('error', reject));
  }

  #send(message) {
    this.#socket.send(codec.pack(message));
  }

  #receive(message) {
    if (this.#dropped) return;
    assert.notEqual(message.type, 'error', message.message);
    if (message.type === 'ok') this.#replies.shift()(message);
    if (message.type === 'game') this.#update(message);
  }

  #update({ game, seq, status, rows, history, outcome }) {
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
    this.#state.result = outcome?.winner === null && outcome.reason === 'rules' ? DRAW : 0;
    if (outcome && this.#rematches + 1 < this.games) this.#send({ type: 'rematch', game });
    if (this.#pending !== null) this.move(this.#pending);
    this.#listener(this.state());
  }
}

/** @param {string} url @param {number} games */
export async function createGame(url, games = Number.POSITIVE_INFINITY) {
  const players = [await Connection.open(url, games), await Connection.open(url, games)];
  const created = await players[0].ask({ type: 'create', variant: 'classic', opponent: 'friend' });
  await players[1].ask({ type: 'join', invite: created.invite });
  await players[0].ask({ type: 'ping' });
  const watch = async () => {
    const watcher = await Connection.open(url, 0);
    await watcher.ask({ type: 'watch', game: created.game, follow: true });
    return watcher;
  };
  return { players, watch };
}
