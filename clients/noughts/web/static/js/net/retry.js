/** When to open the next socket, after one has closed. */

import { withPrefix } from "../prefix.js";

const PROBE_MS = 4000;
const LONGEST_WAIT_MS = 4000;
const LONGEST_URGENT_WAIT_MS = 1500;

/**
 * Waits, and opens a socket only once `/readyz` answers. Firefox delays each new socket by up to a
 * minute after several have failed, which is longer than a timed game waits.
 */
export class Retry {
  /** Whether a clock is running, so that the waits must stay short. */
  urgent = false;
  #failures = 0;
  #timer = 0;
  #probing = false;
  #connect;

  /** @param {() => void} connect */
  constructor(connect) {
    this.#connect = connect;
  }

  later() {
    const longest = this.urgent ? LONGEST_URGENT_WAIT_MS : LONGEST_WAIT_MS;
    const ceiling = Math.min(longest, 400 * 1.5 ** this.#failures++);
    // The jitter keeps a restarted server from meeting all its clients at once.
    this.#timer = setTimeout(() => this.now(), ceiling * (0.3 + 0.7 * Math.random()));
  }

  async now() {
    if (this.#probing) return;
    clearTimeout(this.#timer);
    this.#probing = true;
    const ready = await isReady();
    this.#probing = false;
    if (ready) this.#connect();
    else this.later();
  }

  succeeded() {
    this.#failures = 0;
  }
}

async function isReady() {
  try {
    const signal = AbortSignal.timeout(PROBE_MS);
    // A proxy may keep this path to itself, and its 403 or 404 says nothing against a socket.
    return (
      (await fetch(withPrefix("/readyz"), { cache: "no-store", mode: "no-cors", signal })).status <
      500
    );
  } catch {
    return false;
  }
}
