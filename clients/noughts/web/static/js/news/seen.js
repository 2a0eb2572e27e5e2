/**
 * How much of each game with an opponent the user has been shown, shared by the browser's tabs and
 * kept between visits. A game is listed from when it is first heard of until its result is shown.
 */

import { recall, remember } from "../saved.js";

/**
 * @typedef {object} Seen
 * @property {"invited" | "unseen" | "begun"} stage `invited` while its invite is all that was seen.
 * @property {number} seq The last position that was shown, or -1.
 */

/** A player has 20 unfinished games at most, which leaves room for their unseen results. */
const MOST_GAMES = 50;

/** @type {Seen} */
export const UNSEEN = { stage: "unseen", seq: -1 };

/** @returns {Map<string, Seen>} By game, oldest first. */
export function loadSeen() {
  try {
    /** @type {Map<string, Seen>} */
    const stored = new Map(JSON.parse(recall("seen") ?? "[]"));
    return new Map([...stored].filter(([, seen]) => typeof seen?.seq === "number"));
  } catch {
    return new Map();
  }
}

/**
 * Lists a game, unless it is listed already.
 * @param {string} id
 * @param {Seen} [seen]
 */
export function expectNews(id, seen = UNSEEN) {
  change((all) => all.has(id) || all.set(id, seen));
}

/** @param {Game} game As the user now sees it. */
export function markSeen({ game: id, status, seq }) {
  change((all) => {
    const seen = all.get(id);
    if (status === "over") all.delete(id);
    else if (status === "playing" && seen && seen.seq < seq) all.set(id, { stage: "begun", seq });
  });
}

/** @param {string} id */
export function forget(id) {
  change((all) => all.delete(id));
}

/** @param {(all: Map<string, Seen>) => unknown} edit */
function change(edit) {
  const all = loadSeen();
  const before = JSON.stringify([...all]);
  edit(all);
  const after = JSON.stringify([...all].slice(-MOST_GAMES));
  if (after !== before) remember("seen", after);
}
