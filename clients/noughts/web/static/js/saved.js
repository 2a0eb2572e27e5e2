/** What the browser remembers: the token, the last choices, and which news has been seen. */

import { scoped } from "./prefix.js";

/**
 * @typedef {"token" | "scheme" | "sound" | "phrases" | "variant" | "engine" | "seat" | "clock"
 *   | "search" | "notifications" | "seen" | "challenge" | "invites" | "account" | "guests"
 *   | "parting" | "announcement"} Key
 */

/** @type {Key[]} These mean nothing to any other site. */
const NEVER_INHERITED = ["account", "guests", "parting", "announcement"];

/** Stands in where storage is blocked or full, for as long as the tab is open. */
const unsaved = new Map();

/**
 * A site that has moved under a prefix starts with what it stored at the root of its host. It never
 * writes there, because that may be another site's.
 * @param {Key} key
 * @returns {string | null}
 */
export function recall(key) {
  return unsaved.get(key) ?? read(isInherited(key) ? `noughts.${key}` : scoped(key));
}

/**
 * Whether this site has stored nothing under `key`, so that `recall` looks at the root of the host.
 * @param {Key} key
 */
export function isInherited(key) {
  return !NEVER_INHERITED.includes(key) && !unsaved.has(key) && read(scoped(key)) === null;
}

/** @param {string} name */
function read(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * Gives whether the value will outlast this page.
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
  return !unsaved.has(key);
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
