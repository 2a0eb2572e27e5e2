/** The challenges that you have sent or been sent, and how the latest of them ended. */

/** @import { Connection } from "../net/connection.js" */

/** @typedef {ConnectionEvents["challenge"]} Challenge */

const ENDED_KEPT = 20;

export class Challenges {
  /** @type {Map<string, Challenge>} By game, oldest first. */
  #known = new Map();
  /** @type {Set<string>} The games of those that were sent from this tab. */
  #sentHere = new Set();
  #events = new EventTarget();
  #server;

  /** @param {Connection} server */
  constructor(server) {
    this.#server = server;
    server.on("challenge", (event) => this.#keep(event));
    server.on("online", ({ games }) => this.#dropOutdated(games));
    // If the answer came while we were disconnected, only the game tells of it.
    server.on("game", ({ game, status }) => {
      const challenge = this.#known.get(game);
      if (challenge && status === "playing") this.#keep({ ...challenge, status: "accepted" });
    });
  }

  /** @param {string} game */
  get(game) {
    return this.#known.get(game);
  }

  /** Those that wait for your answer, oldest first. */
  received() {
    return [...this.#known.values()].filter((one) => one.status === "open" && !this.isOwn(one));
  }

  /** Those that you have sent, open or ended, oldest first. */
  sent() {
    return [...this.#known.values()].filter((one) => this.isOwn(one));
  }

  /** @param {Challenge} challenge */
  isOwn({ challenger }) {
    return challenger.id === this.#server.player.id;
  }

  /** @param {Challenge} challenge */
  wasSentHere({ game }) {
    return this.#sentHere.has(game);
  }

  /**
   * Sends a challenge, and gives the id of its game.
   * @param {Omit<CreateCommand, "type">} fields
   */
  async send(fields) {
    const { game } = await this.#server.ask("create", fields);
    this.#sentHere.add(game);
    return game;
  }

  /**
   * Calls `listener` whenever one comes or changes its status, until `signal` aborts.
   * @param {(challenge: Challenge) => void} listener
   * @param {AbortSignal} [signal]
   */
  onChange(listener, signal) {
    const unwrap = (/** @type {any} */ event) => listener(event.detail);
    this.#events.addEventListener("change", unwrap, { signal });
  }

  /** @param {Challenge} challenge */
  #keep(challenge) {
    const before = this.#known.get(challenge.game);
    this.#known.set(challenge.game, challenge);
    const ended = [...this.#known.values()].filter(({ status }) => status !== "open");
    for (const { game } of ended.slice(0, -ENDED_KEPT)) {
      this.#known.delete(game);
      this.#sentHere.delete(game);
    }
    if (before?.status === challenge.status) return;
    this.#events.dispatchEvent(new CustomEvent("change", { detail: challenge }));
  }

  /**
   * After a reconnect the server sends again those that are open. How the others ended is not known.
   * @param {string[]} unfinished Your games, which include those of your own open challenges.
   */
  #dropOutdated(unfinished) {
    for (const challenge of [...this.#known.values()]) {
      if (challenge.status !== "open" || unfinished.includes(challenge.game)) continue;
      this.#keep({ ...challenge, status: "unknown" });
    }
  }
}
