/** An entrant on one line with no controls, for the projector and for an embed. */

import { h } from "../ui/dom.js";
import { playerName } from "../ui/names.js";
import { score } from "./words.js";

/** @type {Partial<Record<string, string>>} */
const STATES = { paused: "Paused", left: "Left" };

/**
 * The label for an entrant who is not getting games, or whose next one counts double.
 * @param {TournamentStanding} standing
 * @param {string} status The tournament's.
 */
export function stateTag({ state, double }, status) {
  if (status === "over") return null;
  if (state !== "active") return h("span", { class: "tag" }, STATES[state] ?? state);
  return double ? h("span", { class: "tag double", title: "Games count double" }, "×2") : null;
}

/** @param {{name: string, standing: TournamentStanding, status: string}} item */
export function standingLine({ standing, status }) {
  const begun = status !== "waiting";
  return h(
    "li",
    { "data-rank": begun && standing.points > 0 && standing.rank },
    begun && h("span", { class: "rank" }, standing.rank),
    " ",
    playerName(standing.player),
    " ",
    stateTag(standing, status),
    " ",
    begun && h("b", {}, score(standing.points)),
  );
}
