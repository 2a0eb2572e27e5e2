/** The link to the server. It signs in, reconnects, and sends again what is safe to repeat. */

import { recall, remember } from "../saved.js";
import { Requests } from "./requests.js";
import { Retry } from "./retry.js";
import { openSocket } from "./socket.js";

/** What a connection itself emits. A newer server's event of the same name must not pass for it. */
const OWN_EVENTS = new Set(["online", "offline", "player"]);

export class Connection {
  /** @type {Player} */
  player = { id: "", name: "", kind: "human" };
  /** False until signed in, and from when the link closes or is found to be silent. */
  online = false;
  #events = new EventTarget();
  #requests = new Requests();
  /** @type {ReturnType<typeof openSocket> | null} */
  #socket = null;
  #retry = new Retry(() => this.open());
  /** The token of the present socket, or of the last. Empty until a new guest is given one. */
  #token = "";
  /** Whether the server has just disowned the saved token. */
  #forgotten = false;
  /** @type {string | null} Why the server last refused to sign us in. */
  #reason = null;

  /** Connects for the first time. From then on the connection renews itself. */
  open() {
    this.#token = recall("token") ?? "";
    this.#socket = openSocket(
      { type: "hello", token: this.#token || undefined },
      (message) => this.#received(message),
      (silent) => this.#closed(silent),
    );
  }

  /** Cuts short the wait between two tries, if there is one. */
  retryNow() {
    if (!this.#socket) this.#retry.now();
  }

  /** @param {boolean} urgent Whether a clock runs, so that a lost link must be replaced quickly. */
  setUrgent(urgent) {
    this.#retry.urgent = urgent;
    if (this.online) this.#socket?.setAlert(urgent);
  }

  /** Whether another tab has saved a token in place of this connection's. */
  isSuperseded() {
    const saved = recall("token");
    return Boolean(saved && this.#token && saved !== this.#token);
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
    return this.#requests.add(type, fields, signal);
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
   * @template {"watch" | "watch_lobby" | "watch_tv" | "watch_activity"} T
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
    this.#become((await this.ask("rename", { name })).player);
  }

  /** @param {Player} player */
  #become(player) {
    this.player = player;
    this.#emit("player", player);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {any} message */
  #received(message) {
    const { type, id } = message;
    if (type !== "ok" && type !== "error") this.#passOn(message);
    else if (id === 0) this.#greeted(message);
    else this.#requests.answer(message);
  }

  /** @param {any} event */
  #passOn(event) {
    if (event.type === "game" && !isReadableGame(event)) {
      console.warn("Skipped a game event that cannot be read.");
    } else if (event.type === "renamed") {
      if (event.player?.id === this.player.id) this.#become(event.player);
    } else if (!OWN_EVENTS.has(event.type)) {
      this.#emit(event.type, { ...event, received: performance.now() });
    }
  }

  /** @param {any} reply */
  #greeted(reply) {
    if (reply.type === "error") {
      const disowned = ["bad_token", "bad_message"].includes(reply.code);
      if (disowned && !this.isSuperseded()) remember("token", "");
      this.#forgotten ||= disowned;
      this.#reason = disowned ? null : reply.message;
      this.#socket?.close();
      return;
    }
    if (!this.#token) {
      // Another tab became a guest while this one did, and both should be that player.
      if (recall("token")) return this.#socket?.close();
      this.#token = reply.token;
      remember("token", reply.token);
    }
    this.online = true;
    this.#retry.succeeded();
    this.#reason = null;
    if (this.#socket) this.#requests.resume(this.#socket.send);
    this.#become(reply.player);
    const { games, missed = [] } = reply;
    this.#emit("online", { games, missed, forgotten: this.#forgotten });
    this.#forgotten = false;
  }

  /** @param {boolean} silent */
  #closed(silent) {
    this.#requests.pause();
    this.#socket = null;
    this.online = false;
    this.#emit("offline", { reason: this.#reason, silent });
    this.#retry.later();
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
