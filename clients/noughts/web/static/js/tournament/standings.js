/** One page of a tournament's standings, which change under the pointer and the focus. */

import { arrange, isPointedAt } from "../ui/aim.js";
import { button } from "../ui/controls.js";
import { assign, fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { liveName, nameInWords } from "../ui/names.js";
import { stateTag } from "./line.js";
import { isInCharge, removeEntrant } from "./organiser.js";
import { score } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

const RECENT_SHOWN = 5;

/**
 * @param {Page} page
 * @param {Feed} feed
 * @param {(player: string) => string} gamesOf The address of an entrant's games.
 */
export function standingsTable(page, feed, gamesOf) {
  const body = h("tbody");
  /** @type {(title: string, kind: string, short?: string) => Element} */
  const column = (title, kind, short) =>
    h("th", { scope: "col", class: kind }, short ? h("abbr", { title }, short) : title);
  const head = h(
    "tr",
    {},
    column("Rank", "rank", "#"),
    column("Player", "wide"),
    column("Latest", "recent"),
    ...["Won", "Drawn", "Lost"].map((title) => column(title, "count", title[0])),
    column("Tie-break (Sonneborn-Berger)", "count tiebreak", "TB"),
    column("Points", "points"),
    h("th", { scope: "col", class: "removal" }, h("span", { class: "unseen" }, "Remove")),
  );
  const table = h("table", { id: "standings", tabindex: -1 }, h("thead", {}, head), body);
  const element = h("div", { class: "ledger standings" }, table);
  /** @type {Map<string, ReturnType<typeof row>>} */
  let rows = new Map();

  /** The order waits if it would move a control under the pointer, so call this regularly. */
  function draw() {
    const { standings, status, format } = feed.tournament;
    assign(element, { "data-format": format, "data-status": status });
    element.classList.toggle("in-charge", isInCharge(page, feed));
    const next = new Map(
      standings.map((standing) => {
        const { id } = standing.player;
        const entry = rows.get(id) ?? row(page, feed, standing, gamesOf(id));
        entry.show(standing, status);
        return [id, entry];
      }),
    );
    const order = [...next.values()].map((entry) => entry.element);
    const pointed = [...body.querySelectorAll("a, button")].find(isPointedAt)?.closest("tr");
    const moves = pointed && order.includes(pointed) && order[pointed.sectionRowIndex] !== pointed;
    if (moves) return;
    rows = next;
    const focused = body.contains(document.activeElement);
    arrange(body, order);
    if (focused && !body.contains(document.activeElement)) table.focus({ preventScroll: true });
  }

  return { element, draw };
}

/**
 * @param {Page} page
 * @param {Feed} feed
 * @param {TournamentStanding} first
 * @param {string} href
 */
function row(page, feed, first, href) {
  const own = first.player.id === page.server.player.id;
  const state = h("span", { class: "state" });
  const name = liveName(href, own && h("span", { class: "tag" }, "You"));
  const kinds = ["rank", "recent", "count", "count", "count", "count tiebreak", "points"];
  const [rank, recent, ...figures] = kinds.map((kind) => h("td", { class: kind }));
  let [latest, drawn] = [first, ""];
  const remove = button([icon("cross")], () => removeEntrant(page, feed, latest), "quiet");
  const element = h(
    "tr",
    { class: own && "you" },
    rank,
    h("th", { scope: "row" }, h("span", { class: "entrant" }, name.element, " ", state)),
    recent,
    ...figures,
    h("td", { class: "removal" }, remove),
  );

  /**
   * @param {TournamentStanding} standing
   * @param {string} status
   */
  function show(standing, status) {
    if (drawn === JSON.stringify([standing, status])) return;
    [latest, drawn] = [standing, JSON.stringify([standing, status])];
    const { wins, draws, losses, tiebreak, points } = standing;
    write(rank, `${standing.rank}`);
    name.show(standing.player);
    fill(state, stateTag(standing, status));
    const results = [...standing.recent].slice(-RECENT_SHOWN);
    fill(recent, ...results.map((letter) => h("b", { "data-result": letter }, letter)));
    const values = [wins, draws, losses, tiebreak, score(points)];
    for (const [n, cell] of figures.entries()) write(cell, `${values[n]}`);
    assign(remove, { "aria-label": `Remove ${nameInWords(standing.player)}` });
  }
  return { element, show };
}
