/** The sound and the notification for a player who is not looking, from one tab only. */

import { scoped, sitePath } from "../prefix.js";
import { canChime, chime } from "./chime.js";
import { notify } from "./notifications.js";
import { follow } from "./tray.js";

/** @typedef {{key: string, kind: string, title: string, detail: string, href: string}} Alert */
/** @typedef {{key: string, strength: number}} Claim */

/** How long a tab waits to hear that another is better placed to tell the news. */
const CLAIM_MS = 300;
/** A claim is heeded for this long, which also spaces out an offer that is made again and again. */
const HEEDED_MS = 10_000;
/** News that comes together, as after a reconnect, gets one sound. */
const CHIME_GAP_MS = 1500;
/** Stronger than any other claim: the user has been told, or is looking. */
const TOLD = 2;

/** Tabs agree over a channel, because Web Locks are missing from a page served over plain HTTP. */
export class Alerts {
  #tabs = new BroadcastChannel(scoped("alerts"));
  /** @type {Set<Claim>} */
  #claims = new Set();
  /** @type {Map<string, Notification | null>} By key, the items that are news now. */
  #current = new Map();
  #chimed = Number.NEGATIVE_INFINITY;

  constructor() {
    this.#tabs.onmessage = ({ data }) => this.#heed(data);
  }

  /** @param {Alert[]} items All that the user has not yet seen. */
  update(items) {
    const keys = new Set(items.map(({ key }) => key));
    for (const [key, notification] of this.#current) {
      if (keys.has(key)) continue;
      notification?.close();
      this.#current.delete(key);
    }
    for (const item of items) {
      if (this.#current.has(item.key)) continue;
      this.#current.set(item.key, null);
      this.#claim(item);
    }
  }

  /** @param {Alert} item */
  #claim(item) {
    const { key } = item;
    // A tab that has had no click may not make a sound, so it yields to one that has.
    const strength = isWatched() ? TOLD : Number(canChime()) + Math.random();
    this.#tabs.postMessage({ key, strength });
    if (strength === TOLD) return;
    setTimeout(() => {
      const beaten = [...this.#claims].some((c) => c.key === key && c.strength > strength);
      // A tab that is in sight but not in use has already counted the item as seen.
      if (!beaten && !isWatched() && (this.#current.has(key) || !document.hidden)) this.#tell(item);
    }, CLAIM_MS);
  }

  /** @param {Claim} claim */
  #heed(claim) {
    this.#claims.add(claim);
    setTimeout(() => this.#claims.delete(claim), HEEDED_MS);
  }

  /** @param {Alert} item */
  #tell({ key, kind, title, detail, href }) {
    this.#tabs.postMessage({ key, strength: TOLD });
    this.#heed({ key, strength: TOLD });
    if (performance.now() - this.#chimed > CHIME_GAP_MS) {
      this.#chimed = performance.now();
      chime(kind);
    }
    if (!document.hidden) return;
    const open = () => {
      window.focus();
      if (sitePath() !== href) follow(href);
    };
    this.#current.set(key, notify(title, { body: detail, tag: key }, open));
  }
}

function isWatched() {
  return !document.hidden && document.hasFocus();
}
