/** What the browser remembers: the token, the last choices, and which news has been seen. */

import { scoped } from "./prefix.js";

/**
 * @typedef {"token" | "scheme" | "sound" | "phrases" | "variant" | "engine" | "seat" | "clock"
 *   | "search" | "notifications" | "seen" | "challenge" | "invites"} Key
 */

/** Stands in where storage is blocked or full, for as long as the tab is open. */
const unsaved = new Map();

/**
 * A site that has moved under a prefix starts with what it stored at the root of its host. It never
 * writes there, because that may be another site's.
 * @param {Key} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return (
      unsaved.get(key) ??
      localStorage.getItem(scoped(key)) ??
      localStorage.getItem(`noughts.${key}`)
    );
  } catch {
    return null;
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(scoped(key), value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Calls `listener` when another tab changes `key`, until `signal` aborts.
 * @param {Key} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(key, listener, signal) {
  const changed = (/** @type {StorageEvent} */ event) => {
    if (event.key === scoped(key) || event.key === null) listener();
  };
  addEventListener("storage", changed, { signal });
}
