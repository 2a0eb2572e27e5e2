/** A tournament as it changes, with one page of its standings and its games in progress. */

import { Refusal } from "../net/socket.js";
import { complain } from "../ui/notices.js";
import { keepInvite } from "./address.js";

/** @import { Page } from "../router.js" */

/**
 * @typedef {object} Feed
 * @property {LiveTournament} tournament
 * @property {Pick<Events["tournament_boards"], "games" | "displaced" | "total">} boards
 * @property {(page: number) => Promise<unknown>} turnTo Changes the page of standings.
 * @property {(listener: () => void) => void} onChange Calls `listener` now, and after each change.
 */

/** @type {Set<string>} */
const followed = new Set();

/**
 * Whether the view on screen watches this tournament, so that nothing else may unwatch it.
 * @param {string} id
 */
export function isFollowed(id) {
  return followed.has(id);
}

/**
 * @param {Page} page
 * @param {string} named Its id or invite.
 * @param {number} first The page of standings to begin with.
 * @returns {Promise<Feed>}
 */
export async function followTournament({ server, catalog, signal }, named, first) {
  const wanted = { tournament: named, page: first };
  const watch = () => server.ask("watch_tournament", wanted, signal);
  // The first events come before the reply that says which id is ours.
  /** @type {Map<string, LiveTournament>} */
  const states = new Map();
  /** @type {Map<string, Feed["boards"]>} */
  const boards = new Map();
  /** @type {(() => void)[]} */
  const listeners = [];
  let id = named;

  function tell() {
    for (const listener of listeners) listener();
  }

  server.on("tournament", (event) => states.set(event.tournament, event) && tell(), signal);
  server.on("tournament_boards", (event) => boards.set(event.tournament, event) && tell(), signal);
  catalog.onChange(tell, signal);
  signal.addEventListener("abort", () => {
    followed.delete(id);
    server.tell("unwatch_tournament", { tournament: id });
  });
  const opened = await watch().catch(reword);
  signal.throwIfAborted();
  id = opened.tournament;
  followed.add(id);
  server.on("online", () => watch().catch(complain), signal);
  const latest = () => /** @type {LiveTournament} */ (states.get(id));
  if (latest().private) keepInvite(opened);

  return {
    get tournament() {
      return latest();
    },
    get boards() {
      return boards.get(id) ?? { games: [], displaced: [], total: 0 };
    },
    async turnTo(page) {
      if (page === wanted.page) return;
      wanted.page = page;
      await watch();
    },
    onChange(listener) {
      listeners.push(listener);
      listener();
    },
  };
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function reword(error) {
  if (!(error instanceof Refusal && error.code === "bad_message")) throw error;
  throw new Refusal({ code: "not_found", message: "There is no tournament at this address." });
}
