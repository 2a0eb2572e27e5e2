/** `/leaderboard/VARIANT`: people by rating, or with `?kind=ais` engines and bots. */

import { choice, menu, pager } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { kindTag, playerLink, rating } from "../ui/format.js";
import { setTitle } from "../ui/notices.js";
import { pageNumber } from "./watch.js";

/** @import { View } from "../router.js" */
/** @import { Child } from "../ui/dom.js" */

const KINDS = [
  { name: "people", title: "People" },
  { name: "ais", title: "AIs" },
];

/** @type {View} */
export async function leaderboard({ server, catalog, subject, query, signal, go }) {
  const variant = subject || catalog.usualVariant().name;
  const kind = query.get("kind") === "ais" ? "ais" : "people";
  const board = await server.ask("leaderboard", { variant, kind, page: pageNumber(query) }, signal);

  /** @type {(variant: string, kind: string, page?: number) => string} */
  const address = (variant, kind, page = 1) =>
    `/leaderboard/${encodeURIComponent(variant)}?kind=${kind}${page > 1 ? `&page=${page}` : ""}`;
  const variants = menu("variant", "Game", (name) => go(address(name, kind)));
  const kinds = choice("kind", "Players", (name) => go(address(variant, name)));
  variants.show(catalog.variants, variant);
  kinds.show(KINDS, kind);

  const rows = board.standings.map((standing) =>
    h(
      "tr",
      { class: standing.player.id === server.player.id && "you" },
      h("td", { class: "rank" }, standing.rank),
      h(
        "th",
        { scope: "row" },
        h("span", { class: "entrant" }, playerLink(standing.player), kindTag(standing.player)),
      ),
      ...record(standing),
    ),
  );
  const [invitation, href] = kind === "ais" ? ["Watch TV", "/tv"] : ["Play online", "/online"];
  const why =
    kind === "ais" ? "AIs earn their ratings on TV." : "Play a rated game to be the first.";
  const empty = h(
    "div",
    { class: "empty" },
    h("p", {}, `Nobody is ranked here yet. ${why}`),
    h("a", { class: "button", href }, invitation),
  );
  setTitle("Leaderboard");
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "Leaderboard"),
    h("div", { class: "filters" }, variants.element, kinds.element),
    rows.length
      ? ratingTable(
          [
            ["#", "rank"],
            ["Player", "wide"],
          ],
          rows,
        )
      : empty,
    pager(board, (page) => address(variant, kind, page)),
  );
}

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
 * @param {Element[]} rows
 */
export function ratingTable(leading, rows) {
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
  return h(
    "div",
    {},
    h("div", { class: "ledger" }, h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows))),
    h("p", { class: "footnote" }, "A question mark means too few games for the rating to be sure."),
  );
}
