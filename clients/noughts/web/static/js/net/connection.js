/** The link to the server. It signs in, reconnects, and sends again what is safe to repeat. */

import { recall, remember } from "../saved.js";
import { openSocket, Refusal } from "./socket.js";

/** Commands that would do something more if they ran twice. */
const ONCE_ONLY = new Set(["create", "undo", "seek"]);
/** What a connection itself emits. A newer server's event of the same name must not pass for it. */
const OWN_EVENTS = new Set(["online", "offline", "player"]);
const LOST = { code: "offline", message: "The connection dropped. Please try again." };

/** @typedef {{type: string, id: number}} Command */
/** @typedef {{command: Command, resolve(reply: any): void, reject(why: unknown): void}} Request */

export class Connection {
  /** @type {Player} */
  player = { id: "", name: "", kind: "human" };
  online = false;
  #events = new EventTarget();
  /** @type {Map<number, Request>} */
  #requests = new Map();
  /** @type {ReturnType<typeof openSocket> | null} */
  #socket = null;
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  /** Whether the server has just disowned the saved token. */
  #forgotten = false;
  /** @type {string | null} Why the server last refused to sign us in. */
  #reason = null;

  /** Connects, unless connected or connecting. */
  open() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    this.#socket = openSocket(
      { token: recall("token") || undefined },
      (message) => this.#received(message),
      () => this.#closed(),
    );
  }

  /**
   * Sends a command, now or once connected, and resolves with its `ok`.
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} [fields]
   * @param {AbortSignal} [signal] Gives up on the command.
   * @returns {Promise<Replies[T]>}
   */
  ask(type, fields, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const command = { ...fields, type, id: ++this.#lastId };
      this.#requests.set(command.id, { command, resolve, reject });
      signal?.addEventListener("abort", () => this.#take(command.id)?.reject(signal.reason));
      if (this.online) this.#socket?.send(command);
    });
  }

  /**
   * Cancels something that would end with the connection anyway, so it needs no reply.
   * @param {string} type
   * @param {object} [fields]
   */
  tell(type, fields) {
    if (this.online) this.#socket?.send({ ...fields, type });
  }

  /**
   * Subscribes now and after each reconnect, until `signal` aborts.
   * @template {"watch" | "watch_lobby" | "watch_tv"} T
   * @param {T} type
   * @param {object} fields
   * @param {AbortSignal} signal
   * @param {(error: unknown) => void} lost Told if the subscription cannot be renewed.
   */
  async subscribe(type, fields, signal, lost) {
    signal.addEventListener("abort", () => this.tell(`un${type}`, fields));
    const reply = await this.ask(type, fields, signal);
    this.on("online", () => this.ask(type, fields, signal).catch(lost), signal);
    return reply;
  }

  /**
   * @template {keyof ConnectionEvents} T
   * @param {T} type
   * @param {(event: ConnectionEvents[T]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    const unwrap = (/** @type {any} */ event) => listener(event.detail);
    this.#events.addEventListener(type, unwrap, { signal });
  }

  /** @param {string} name */
  async rename(name) {
    this.player = (await this.ask("rename", { name })).player;
    this.#emit("player", this.player);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {number} id */
  #take(id) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    return request;
  }

  /** @param {any} message */
  #received(message) {
    const { type, id } = message;
    if (type !== "ok" && type !== "error") this.#passOn(message);
    else if (id === 0) this.#greeted(message);
    else if (type === "ok") this.#take(id)?.resolve(message);
    else if (message.code === "unavailable" && this.#worthRetrying(id)) this.#sendLater(id);
    else this.#take(id)?.reject(new Refusal(message));
  }

  /** @param {any} event */
  #passOn(event) {
    if (event.type === "game" && !isReadableGame(event)) {
      console.warn("Skipped a game event that cannot be read.");
    } else if (!OWN_EVENTS.has(event.type)) {
      this.#emit(event.type, { ...event, received: performance.now() });
    }
  }

  /** @param {number} id */
  #worthRetrying(id) {
    const type = this.#requests.get(id)?.command.type ?? "";
    return ["move", "watch", "watch_lobby", "watch_tv"].includes(type);
  }

  /** @param {number} id */
  #sendLater(id) {
    const socket = this.#socket;
    setTimeout(() => {
      const request = this.#requests.get(id);
      if (request) socket?.send(request.command);
    }, 700);
  }

  /** @param {any} reply */
  #greeted(reply) {
    if (reply.type === "error") {
      const disowned = ["bad_token", "bad_message"].includes(reply.code);
      if (disowned) remember("token", "");
      this.#forgotten ||= disowned;
      this.#reason = disowned ? null : reply.message;
      this.#socket?.close();
      return;
    }
    remember("token", reply.token);
    this.player = reply.player;
    this.online = true;
    this.#failures = 0;
    this.#reason = null;
    for (const { command } of this.#requests.values()) this.#socket?.send(command);
    this.#emit("player", this.player);
    this.#emit("online", { games: reply.games, forgotten: this.#forgotten });
    this.#forgotten = false;
  }

  #closed() {
    for (const [id, { command }] of this.#requests) {
      if (this.online && ONCE_ONLY.has(command.type)) this.#take(id)?.reject(new Refusal(LOST));
    }
    this.#socket = null;
    this.online = false;
    this.#emit("offline", { reason: this.#reason });
    // The jitter keeps a restarted server from meeting all its clients at once.
    const ceiling = Math.min(4000, 400 * 1.5 ** this.#failures++);
    this.#retry = setTimeout(() => this.open(), ceiling * (0.3 + 0.7 * Math.random()));
  }
}

/**
 * Whether it has an id and its lists. A game's state is kept, so a broken one would fail again in
 * every view that lists games. Any other event can fail only the listener that gets it.
 * @param {GameEvent} event
 */
function isReadableGame({ game, seats, rows, legal, history, regions, rematch }) {
  const lists = [seats, rows, legal, history, regions, rematch];
  return typeof game === "string" && lists.every(Array.isArray);
}
