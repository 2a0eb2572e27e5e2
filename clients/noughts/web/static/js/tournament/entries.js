/** Your place in each tournament that you have entered, as the server last gave it. */

import { explainWith } from "../ui/notices.js";
import { isFollowed } from "./feed.js";

/** @import { Connection } from "../net/connection.js" */

export class Entries {
  /** @type {Map<string, OwnEntry>} */
  #known = new Map();
  /** @type {Set<string>} Unfinished ones that the server has not named since the last outage. */
  #doubted = new Set();
  #events = new EventTarget();
  #server;

  /** @param {Connection} server */
  constructor(server) {
    this.#server = server;
    server.on("entrant", (entry) => {
      if (!entry.standing) return;
      this.#known.set(entry.tournament, entry);
      this.#doubted.delete(entry.tournament);
      this.#changed();
    });
    server.on("offline", () => {
      for (const entry of this.all().filter(isCurrent)) this.#doubted.add(entry.tournament);
    });
    server.on("online", () => this.#catchUp());
  }

  all() {
    return [...this.#known.values()];
  }

  /** @param {string | null | undefined} tournament */
  get(tournament) {
    return this.#known.get(tournament ?? "");
  }

  /**
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  onChange(listener, signal) {
    this.#events.addEventListener("change", listener, { signal });
  }

  #changed() {
    this.#events.dispatchEvent(new Event("change"));
  }

  /** Signing in tells nothing of a tournament that ended, or removed us, while we were away. */
  async #catchUp() {
    for (const tournament of [...this.#doubted]) {
      // Watching brings the entry as it is now. A page that shows this tournament does that itself.
      if (isFollowed(tournament)) continue;
      await this.#server.ask("watch_tournament", { tournament }).catch(explainWith(() => {}));
      if (!isFollowed(tournament)) this.#server.tell("unwatch_tournament", { tournament });
      if (this.#doubted.delete(tournament) && this.#known.delete(tournament)) this.#changed();
    }
  }
}

/**
 * Whether you are still in it, playing or paused.
 * @param {Pick<OwnEntry, "status" | "standing">} entry
 */
export function isCurrent({ status, standing }) {
  return status !== "over" && standing.state !== "left" && standing.state !== "removed";
}

/** @param {Pick<OwnEntry, "status" | "standing">} entry */
export function isPaused({ status, standing }) {
  return status !== "over" && standing.state === "paused";
}
