/** The commands that await a reply, and which of them may be sent again. */

import { Refusal } from "./socket.js";

/** Commands that would do something more if they ran twice. */
const ONCE_ONLY = new Set([
  "create",
  "create_tournament",
  "undo",
  "seek",
  "say",
  "change_password",
  "delete_account",
  "sign_out",
]);
/** Commands that are sent again while the server answers `unavailable`. */
const INSISTENT = new Set([
  "move",
  "watch",
  "watch_lobby",
  "watch_tv",
  "watch_activity",
  "watch_tournament",
]);
/** Commands that the server takes from a connection with no player, as it does each `unwatch`. */
const ONLY_LOOKING = new Set([
  "analysis",
  "bots",
  "catalog",
  "crosstable",
  "export_tournament",
  "history",
  "leaderboard",
  "next_tv",
  "profile",
  "qr_code",
  "rating_history",
  "tournament_games",
  "tournaments",
]);
const AGAIN_MS = 700;
const LOST = { code: "offline", message: "The connection dropped. Please try again." };

/** @typedef {{type: string, id: number}} Command */
/** @typedef {{command: Command, resolve(reply: any): void, reject(why: unknown): void}} Request */

/** @param {string} type */
export function needsPlayer(type) {
  return !ONLY_LOOKING.has(type) && !/^(un)?watch/.test(type);
}

export class Requests {
  /** @type {Map<number, Request>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {((command: Command) => void) | null} */
  #send = null;

  /**
   * @param {string} type
   * @param {object} [fields]
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  add(type, fields, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const command = { ...fields, type, id: ++this.#lastId };
      this.#waiting.set(command.id, { command, resolve, reject });
      signal?.addEventListener("abort", () => this.#take(command.id)?.reject(signal.reason));
      this.#send?.(command);
    });
  }

  /** @param {any} reply An `ok` or an `error`. */
  answer(reply) {
    const command = this.#waiting.get(reply.id)?.command;
    if (!command) return;
    if (reply.type === "ok") this.#take(reply.id)?.resolve(reply);
    else if (reply.code === "unavailable" && INSISTENT.has(command.type)) this.#sendLater(command);
    else this.#take(reply.id)?.reject(new Refusal(reply));
  }

  /** @param {(command: Command) => void} send Writes to a socket that has just been greeted. */
  resume(send) {
    this.#send = send;
    for (const { command } of this.#waiting.values()) send(command);
  }

  /** The socket has closed, and what was sent on it may or may not have run. */
  pause() {
    if (!this.#send) return;
    this.#send = null;
    for (const [id, { command }] of this.#waiting) {
      if (ONCE_ONLY.has(command.type)) this.#take(id)?.reject(new Refusal(LOST));
    }
  }

  /** @param {Command} command */
  #sendLater(command) {
    // If this socket closes meanwhile, it ignores the command, and `resume` sends it on the next.
    const send = this.#send;
    setTimeout(() => this.#waiting.has(command.id) && send?.(command), AGAIN_MS);
  }

  /** @param {number} id */
  #take(id) {
    const request = this.#waiting.get(id);
    this.#waiting.delete(id);
    return request;
  }
}
