/** Tournaments' addresses, and reading one from what a person has typed or pasted. */

import { recall, remember } from "../saved.js";

/** @import { Page } from "../router.js" */

const INVITES_KEPT = 30;
/** A tournament's invite has 8 characters and its id 10. A game's invite has 12. */
const INVITE_LENGTH = 8;

/** @returns {Map<string, string>} By tournament, oldest first. */
function loadInvites() {
  try {
    return new Map(JSON.parse(recall("invites") ?? "[]"));
  } catch {
    return new Map();
  }
}

/**
 * A game names its tournament by id, which opens a private one only for those who are in it.
 * @param {Replies["watch_tournament"]} opened
 */
export function keepInvite({ tournament, invite }) {
  const invites = loadInvites().set(tournament, invite);
  remember("invites", JSON.stringify([...invites].slice(-INVITES_KEPT)));
}

/** @param {string} id */
export function tournamentAddress(id) {
  return `/tournament/${encodeURIComponent(loadInvites().get(id) ?? id)}`;
}

/**
 * Whether this is a tournament's link or code, and not a game's.
 * @param {string} typed
 */
export function namesTournament(typed) {
  const text = typed.normalize("NFKC").toLowerCase();
  // The last such part of a link counts, because a site's prefix may have one too.
  const [, view, code = text] = /^.*\/(join|tournament)\/([^/?#]+)/s.exec(text) ?? [];
  return view === "tournament" || code.replace(/[^0-9a-z]/g, "").length === INVITE_LENGTH;
}

/**
 * The address of the tournament with this id, code or link. The server refuses a wrong one.
 * @param {Page} page
 * @param {string} typed
 */
export async function findTournament({ server, signal }, typed) {
  const { tournament, invite } = await server.ask(
    "watch_tournament",
    { tournament: typed },
    signal,
  );
  server.tell("unwatch_tournament", { tournament });
  return `/tournament/${invite}`;
}
