/** `/leaderboard/VARIANT`: people by rating, or with `?kind=ais` engines and bots. */

import { poll } from "../net/poll.js";
import { standingsTable } from "../ratings/standings.js";
import { isAimedAt, livePager } from "../ui/aim.js";
import { choice, menu } from "../ui/controls.js";
import { every, fill, h, write } from "../ui/dom.js";
import { filtered, listVariants, namedVariant, pageNumber } from "../ui/filters.js";
import { plural } from "../ui/format.js";
import { setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

const KINDS = [
  { name: "people", title: "People" },
  { name: "ais", title: "AIs" },
];
/** The server does not push a leaderboard. */
const REFRESH_MS = 4000;

/** @type {View} */
export async function leaderboard(visit) {
  const { server, catalog, subject, query, signal, go } = visit;
  const variant = (subject ? namedVariant(catalog, subject) : catalog.usualVariant()).name;
  const kind = query.get("kind")?.toLowerCase() === "ais" ? "ais" : "people";
  const ask = () => server.ask("leaderboard", { variant, kind, page: pageNumber(query) }, signal);
  let board = await ask();

  /** @type {(variant: string, kind: string, page?: number) => string} */
  const address = (variant, kind, page = 1) =>
    filtered(`/leaderboard/${encodeURIComponent(variant)}`, { kind, page: page > 1 && page });
  const variants = menu("variant", "Game", (name) => go(address(name, kind)));
  const kinds = choice("kind", "Players", (name) => go(address(variant, name)));
  const table = standingsTable(server.player, variant);
  const pages = livePager((page) => address(variant, kind, page));
  const results = h("div");
  const unranked = invitation(variant, kind);
  const end = h("p");
  const first = h("a", { class: "button", href: address(variant, kind) }, "Go to the top");
  const pastEnd = h("div", { class: "empty" }, end, first);

  function draw() {
    // Another number of rows would move the pager.
    if (pages.element.firstChild && isAimedAt(pages.element)) return;
    const empty = board.total ? pastEnd : unranked;
    const content = board.standings.length ? table.element : empty;
    const link = results.querySelector(".empty a");
    write(end, `This page is past the end. The list has ${plural(board.total, "player")}.`);
    table.show(board.standings);
    if (!results.contains(content) && !(link && isAimedAt(link))) fill(results, content);
    pages.show(board);
  }

  async function refresh() {
    if (catalog.has(variant)) board = await ask();
    draw();
  }

  poll(visit, REFRESH_MS, refresh);
  every(500, draw, signal);
  listVariants(visit, variants, variant);
  kinds.show(KINDS, kind);
  draw();
  setTitle("Leaderboard");
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "Leaderboard"),
    h("div", { class: "filters" }, variants.element, kinds.element),
    results,
    pages.element,
    kind === "ais" && h("a", { class: "more", href: "/bots" }, "See the bots that are online"),
  );
}

/**
 * What stands in for a leaderboard with nobody on it.
 * @param {string} variant
 * @param {string} kind
 */
function invitation(variant, kind) {
  const [why, verb, href] =
    kind === "ais"
      ? ["AIs earn their ratings on TV.", "Watch TV", filtered("/tv", { variant })]
      : [
          "Play a rated game to be the first.",
          "Find an opponent",
          filtered("/online", { seek: variant }),
        ];
  return h(
    "div",
    { class: "empty" },
    h("p", {}, `Nobody is ranked here yet. ${why}`),
    h("a", { class: "button", href }, verb),
  );
}
