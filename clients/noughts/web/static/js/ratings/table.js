/** A table of ratings, with the games won, drawn and lost. */

import { h } from "../ui/dom.js";
import { rating } from "../ui/format.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * The cells that end a row of `ratingTable`.
 * @param {Rating} rated
 */
export function record(rated) {
  const counts = [rated.wins, rated.draws, rated.losses].map((n) => h("td", { class: "count" }, n));
  return [h("td", { class: "rating" }, rating(rated)), ...counts];
}

/**
 * @param {[title: string, kind: string][]} leading The columns before the rating.
 * @param {HTMLTableSectionElement} body
 */
export function ratingTable(leading, body) {
  /** @type {(title: Child, kind: string) => Element} */
  const column = (title, kind) => h("th", { scope: "col", class: kind }, title);
  const counts = ["Won", "Drawn", "Lost"].map((title) =>
    column(h("abbr", { title }, title[0]), "count"),
  );
  const head = h(
    "tr",
    {},
    ...leading.map((pair) => column(...pair)),
    column("Rating", "rating"),
    ...counts,
  );
  return h("div", { class: "ledger" }, h("table", {}, h("thead", {}, head), body));
}
