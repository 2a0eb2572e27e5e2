/** What the entrants on one page of the standings have scored against each other. */

import { h } from "../ui/dom.js";
import { nameInWords, playerName } from "../ui/names.js";
import { score } from "./words.js";

/**
 * Rows and columns are numbered alike, by position in the standings.
 * @param {Replies["crosstable"]} reply
 * @param {Player} me
 */
export function crosstable({ players, points }, me) {
  const columns = players.map((player, n) =>
    h("th", { scope: "col" }, h("abbr", { title: nameInWords(player) }, n + 1)),
  );
  const rows = players.map((player, i) =>
    h(
      "tr",
      { class: player.id === me.id && "you" },
      h(
        "th",
        { scope: "row" },
        h(
          "span",
          { class: "entrant" },
          h("span", { class: "small" }, i + 1),
          " ",
          playerName(player),
        ),
      ),
      ...players.map((_, j) => (i === j ? h("td", { class: "self" }) : cell(points, i, j))),
    ),
  );
  return h(
    "table",
    { id: "crosstable" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Points against"), ...columns)),
    h("tbody", {}, ...rows),
  );
}

/**
 * @param {(number | null)[][]} points
 * @param {number} i
 * @param {number} j
 */
function cell(points, i, j) {
  const [own, theirs] = [points[i][j], points[j][i] ?? 0];
  if (own === null) return h("td");
  return h("td", { class: own !== theirs && (own > theirs ? "ahead" : "behind") }, score(own));
}
