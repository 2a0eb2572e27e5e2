/** An embed's link to the server. It never signs in, and has one subscription, which it renews. */

import { Requests } from "../net/requests.js";
import { Retry } from "../net/retry.js";
import { openSocket } from "../net/socket.js";

/** With this query the server also admits a sandboxed frame, which has no origin, but only to watch. */
const PATH = "/ws?embed";

export class Link {
  online = false;
  #events = new EventTarget();
  #requests = new Requests();
  /** @type {ReturnType<typeof openSocket> | null} */
  #socket = null;
  #retry = new Retry(() => this.#connect());
  #wanted = false;
  #paused = false;

  /** Connects, and from then on connects again whenever the link is lost. */
  open() {
    this.#wanted = true;
    this.#connect();
  }

  /** Hangs up until `open` is called again. */
  close() {
    this.#wanted = false;
    this.#socket?.close();
  }

  /**
   * Hangs up for a while. It connects again afterwards only if it is still open.
   * @param {number} ms
   */
  pause(ms) {
    this.#paused = true;
    this.#socket?.close();
    setTimeout(() => {
      this.#paused = false;
      this.#connect();
    }, ms);
  }

  /**
   * Sends a command, now or once connected, and resolves with its `ok`.
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<Replies[T]>}
   */
  ask(type, fields) {
    return this.#requests.add(type, fields);
  }

  /**
   * Subscribes now and after each reconnect.
   * @param {"watch" | "watch_tv" | "watch_tournament"} type
   * @param {object} fields
   * @param {(error: unknown) => void} refused
   */
  subscribe(type, fields, refused) {
    let asking = false;
    const renew = async () => {
      // A command that is still unanswered is sent again by itself.
      if (asking) return;
      asking = true;
      await this.ask(type, fields).catch(refused);
      asking = false;
    };
    this.on("online", renew);
    renew();
  }

  /**
   * @template {keyof ConnectionEvents} T
   * @param {T} type
   * @param {(event: ConnectionEvents[T]) => void} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (/** @type {any} */ { detail }) => listener(detail));
  }

  #connect() {
    if (!this.#wanted || this.#paused || this.#socket) return;
    this.#socket = openSocket(
      { type: "ping" },
      (message) => this.#received(message),
      () => this.#closed(),
      PATH,
    );
  }

  /** @param {any} message */
  #received(message) {
    if (message.type !== "ok" && message.type !== "error") {
      this.#emit(message.type, { ...message, received: performance.now() });
    } else if (message.id !== 0) {
      this.#requests.answer(message);
    } else if (this.#socket) {
      this.online = true;
      this.#retry.succeeded();
      this.#requests.resume(this.#socket.send);
      this.#emit("online");
    }
  }

  #closed() {
    this.#requests.pause();
    this.#socket = null;
    this.online = false;
    if (!this.#wanted || this.#paused) return;
    this.#emit("offline");
    this.#retry.later();
  }

  /** @type {(type: string, detail?: object) => void} */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
