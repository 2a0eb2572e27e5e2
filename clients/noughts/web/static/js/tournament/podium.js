/** The first three of a finished tournament, if they scored. Those who are level share a step. */

import { fill, h } from "../ui/dom.js";
import { playerName } from "../ui/names.js";
import { ordinal, pointsInWords } from "./words.js";

/** @import { Feed } from "./feed.js" */

/** Three or more winners have the podium to themselves, so there is room for more of them. */
const MOST_NAMES = { first: 6, other: 3 };

/** @param {Pick<Feed, "tournament" | "onChange">} feed */
export function podium(feed) {
  const element = h("ol", { class: "podium", id: "podium", "aria-label": "Podium" });
  feed.onChange(() => {
    const placed = feed.tournament.podium.filter(({ points }) => points > 0);
    element.hidden = !placed.length;
    const ranks = [...new Set(placed.map(({ rank }) => rank))];
    const levels = ranks.map((rank) => placed.filter((row) => row.rank === rank));
    fill(element, ...levels.map((level, index) => step(level, levels[index - 1]?.[0].points)));
  });
  return element;
}

/**
 * @param {TournamentStanding[]} level
 * @param {number | undefined} above The points of the step above.
 */
function step(level, above) {
  const [{ rank, points }] = level;
  const most = rank === 1 ? MOST_NAMES.first : MOST_NAMES.other;
  const named = level.length > most ? level.slice(0, most - 1) : level;
  const names = named.map((standing) => h("p", {}, playerName(standing.player)));
  const others = level.length - named.length;
  return h(
    "li",
    { "data-rank": rank },
    h("div", { class: "names" }, ...names, others > 0 && h("p", {}, `and ${others} more`)),
    h(
      "p",
      { class: "step" },
      h("strong", {}, ordinal(rank)),
      " ",
      h("span", {}, `${pointsInWords(points)}${level.length > 1 ? " each" : ""}`),
      points === above && " ",
      points === above && h("span", {}, "on tiebreak"),
    ),
  );
}
