/** What an entrant needs on every page: the way to their games, their place, and a lit screen. */

import { keepAwake } from "./awake.js";
import { startDock } from "./dock.js";
import { isProjecting, startEscort } from "./escort.js";

/** @import { Services, Visit } from "../router.js" */

/**
 * @param {Services} services
 * @param {Visit["go"]} go
 * @returns {() => void} To call when the address changes.
 */
export function attendTournaments(services, go) {
  const { entries } = services;
  const isPlaying = (/** @type {OwnEntry} */ { status, standing }) =>
    status === "playing" && standing.state === "active";
  const awake = keepAwake(() => isProjecting() || entries.all().some(isPlaying));
  const escort = startEscort(services, go);
  startDock(services);
  entries.onChange(awake);
  awake();
  return () => {
    escort();
    awake();
  };
}
