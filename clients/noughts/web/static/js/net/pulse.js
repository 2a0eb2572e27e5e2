/** Noticing that a link has gone silent without closing. */

/** In ticks without a message: when to ping, and when to give the link up. */
const IDLE = { tickMs: 5000, ping: 2, silent: 3 };
const ALERT = { tickMs: 1000, ping: 2, silent: 5 };

/**
 * Counting ticks, not time, keeps a throttled background tab from hanging up on a live link.
 * @param {() => void} ping
 * @param {() => void} silent
 */
export function startPulse(ping, silent) {
  let pace = IDLE;
  let ticks = 0;
  let timer = setInterval(tick, pace.tickMs);

  function tick() {
    ticks += 1;
    if (ticks === pace.ping) ping();
    if (ticks === pace.silent) silent();
  }

  return {
    heard() {
      ticks = 0;
    },
    /** @param {boolean} alert Whether to notice within 5 s, at the cost of more pings. */
    setAlert(alert) {
      if (alert === (pace === ALERT)) return;
      pace = alert ? ALERT : IDLE;
      ticks = 0;
      clearInterval(timer);
      timer = setInterval(tick, pace.tickMs);
    },
    stop: () => clearInterval(timer),
  };
}
