/** Keeps the screen on, where the browser allows it. A phone that locks misses its next game. */

/**
 * The browser ends the lock whenever the page is hidden, so it is asked for again on return.
 * @param {() => boolean} wanted
 * @returns {() => void} To call when `wanted` may have changed.
 */
export function keepAwake(wanted) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function update() {
    if (wanted() && !document.hidden) {
      // It is missing over plain HTTP, and refused on a low battery.
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  document.addEventListener("visibilitychange", update);
  return update;
}
