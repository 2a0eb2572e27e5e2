/** Keeping up with something that the server does not push. */

import { every } from "../ui/dom.js";
import { explainWith } from "../ui/notices.js";

/** @import { Page } from "../router.js" */

/**
 * Calls `refresh` every `ms` while the page is in sight, and when it or the connection comes back.
 * After a refusal the page stays as it is, and the next turn asks again.
 * @param {Page} page
 * @param {number} ms
 * @param {() => Promise<unknown>} refresh
 */
export function poll({ server, signal }, ms, refresh) {
  let asking = false;

  async function turn() {
    if (asking || document.hidden || !server.online) return;
    asking = true;
    await refresh().catch(explainWith(() => {}));
    asking = false;
  }

  every(ms, turn, signal);
  server.on("online", turn, signal);
  document.addEventListener("visibilitychange", turn, { signal });
}

/**
 * Calls `listener` with a profile, now and every 5 s.
 * @param {Page} page
 * @param {Replies["profile"]} profile
 * @param {(profile: Replies["profile"]) => void} listener
 */
export function followProfile(page, profile, listener) {
  const fields = { player: profile.player.id };
  poll(page, 5000, () => page.server.ask("profile", fields, page.signal).then(listener));
  listener(profile);
}
