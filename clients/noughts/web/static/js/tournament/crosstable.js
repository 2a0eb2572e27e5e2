/** What the entrants on one page of the standings have scored against each other. */

import { h } from "../ui/dom.js";
import { score } from "./words.js";

/**
 * Rows and columns are numbered alike, by position in the standings.
 * @param {Replies["crosstable"]} reply
 * @param {Player} me
 * @param {(player: Player) => string} nameOf
 */
export function crosstable({ players, points }, me, nameOf) {
  const columns = players.map((player, n) =>
    h("th", { scope: "col" }, h("abbr", { title: nameOf(player) }, n + 1)),
  );
  const rows = players.map((player, i) =>
    h(
      "tr",
      { class: player.id === me.id && "you" },
      h("th", { scope: "row" }, h("span", { class: "small" }, i + 1), " ", name(nameOf(player))),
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

/** @param {string} text */
function name(text) {
  return h("bdi", { class: "name" }, text);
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
