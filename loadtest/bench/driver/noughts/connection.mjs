// One signed-in connection to Noughts. Any error from the server ends the run.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Packr } from 'msgpackr';
import { WebSocket } from 'ws';
import { inBatches } from '../measure.mjs';

/** @typedef {Record<string, any>} Message A command, a reply or an event of docs/protocol.md. */

const codec = new Packr({ useRecords: false });

export class Connection {
  /** @type {(event: Message) => void} Called with each `game` event. */
  onGame = () => {};
  /** @type {(event: Message, bytes: number) => void} Called with each event of another type. */
  onEvent = () => {};
  /** @type {number | null} If set, messages that cannot be replies are counted here, and not decoded. */
  skipped = null;
  /** The player's id. */
  id = '';
  token = '';
  #socket;
  /** @type {((reply: Message) => void)[]} */
  #replies = [];

  /** @param {string} url */
  constructor(url) {
    this.url = url;
    const address = `${url.replace('http', 'ws')}/ws`;
    this.#socket = new WebSocket(address, 'noughts.v1.msgpack', { perMessageDeflate: false });
    this.#socket.on('message', (data) => this.#receive(data));
  }

  /** Signs in with the token, or else as a new guest. @param {string} [token] */
  async signIn(token) {
    await once(this.#socket, 'open');
    this.#socket.on('error', () => {}); // The crash workload resets sockets. Elsewhere it is a stall.
    const reply = await this.ask({ type: 'hello', ...(token && { token }) });
    this.id = reply.player.id;
    this.token = reply.token;
    return this;
  }

  /** Sends a command that gets no reply. @param {Message} command */
  send(command) {
    this.#socket.send(codec.pack(command));
  }

  /** @param {Message} command @returns {Promise<Message>} the reply */
  ask(command) {
    this.send({ ...command, id: 1 });
    return new Promise((resolve) => this.#replies.push(resolve));
  }

  drop() {
    this.#socket.removeAllListeners('message').terminate();
  }

  /** @param {Buffer} data */
  #receive(data) {
    if (this.skipped !== null && !this.#replies.length) {
      this.skipped++;
      return;
    }
    const message = codec.unpack(data);
    if (message.type === 'game') this.onGame(message);
    else if (message.type === 'ok') this.#replies.shift()(message);
    else if (message.type === 'error') assert.fail(`${message.code}: ${message.message}`);
    else this.onEvent(message, data.length);
  }
}

/** Signs in guests, on each server in turn. @param {{urls: string[]}} server @param {number} count */
export function guests({ urls }, count) {
  return inBatches(count, (i) => new Connection(urls[i % urls.length]).signIn());
}
