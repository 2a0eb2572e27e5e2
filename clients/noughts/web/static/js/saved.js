/** What the browser remembers: the token and the last choices. */

/**
 * @typedef {"token" | "scheme" | "sound" | "phrases" | "variant" | "engine" | "seat" | "clock"
 *   | "search"} Key
 */

/** Stands in where storage is blocked or full, for as long as the tab is open. */
const unsaved = new Map();

/**
 * @param {Key} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`noughts.${key}`);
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
    localStorage.setItem(`noughts.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
