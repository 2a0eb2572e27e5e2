/** The standings, the cross-table and the results: one at a time, as the address says. */

import { poll } from "../net/poll.js";
import { sitePath } from "../prefix.js";
import { isPointedAt } from "../ui/aim.js";
import { button, choice, pager } from "../ui/controls.js";
import { assign, every, fill, h, write } from "../ui/dom.js";
import { filtered, pageNumber } from "../ui/filters.js";
import { plural } from "../ui/format.js";
import { nameInWords, profileAddress } from "../ui/names.js";
import { complain, explainWith } from "../ui/notices.js";
import { crosstable } from "./crosstable.js";
import { resultList } from "./results.js";
import { standingsTable } from "./standings.js";
import { FORMATS } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */
/** @typedef {{show: string, page: number, player?: string}} Place */

const TABS = [
  { name: "standings", title: "Standings" },
  { name: "crosstable", title: "Cross-table" },
  { name: "games", title: "Games" },
];
const REFRESH_MS = 5000;
/** The protocol's limit. */
const LAST_PAGE = 1_000_000;

/**
 * @param {URLSearchParams} query
 * @returns {Place}
 */
export function placeOf(query) {
  const player = query.get("player") || undefined;
  const asked = TABS.find(({ name }) => name === query.get("show")?.toLowerCase())?.name;
  const page = Math.min(pageNumber(query), LAST_PAGE);
  return { show: asked ?? (player ? "games" : "standings"), page, player };
}

/**
 * @param {Page} visit
 * @param {Feed} feed
 * @param {string} path The tournament's address.
 */
export function tables(visit, feed, path) {
  const { server, entries, signal } = visit;
  let place = placeOf(visit.query);
  /** @type {{page: number, pages: number, total?: number} | null} The reply that is on show. */
  let fetched = null;
  /** How far the tournament had come when that was asked for. */
  let asOf = "";
  /** The name of the entrant whose games are listed. */
  let whose = "";
  /** Why the server would not give it. */
  let refusal = "";
  let paged = "";

  const address = (/** @type {Place} */ { show, page, player }) =>
    filtered(path, { show: show !== "standings" && show, player, page: page > 1 && page });
  const tabs = choice("show", "Show", (show) => open({ show, page: 1 }).catch(complain));
  const standings = standingsTable(visit, feed, (player) =>
    address({ show: "games", page: 1, player }),
  );
  const results = resultList();
  const region = { role: "region", "aria-label": "Cross-table", tabindex: 0 };
  const grid = h("div", { class: "ledger crosstable", ...region });
  const title = h("h2", { tabindex: -1 });
  const find = button(["Find me"], findOwnRow, "quiet");
  const profile = h("a", { class: "more" }, "Profile");
  const [empty, pages] = [h("p", { class: "empty" }), h("div")];
  const scoring = FORMATS.find(({ name }) => name === feed.tournament.format)?.scoring;

  /** @param {Place} next */
  async function open(next) {
    [place, fetched, asOf, whose, refusal] = [next, null, "", "", ""];
    visit.relabel(address(place));
    draw();
    await Promise.all([place.show !== "games" && feed.turnTo(place.page), load()]);
  }

  function load() {
    const explain = explainWith((message) => {
      refusal = message;
      draw();
    });
    return refresh().catch(explain);
  }

  async function refresh() {
    const { invite: tournament, games, total, status } = feed.tournament;
    const names = feed.tournament.standings.map(({ player }) => nameInWords(player));
    const [asked, now] = [place, [games, total, status, ...names].join()];
    const { show, page, player } = place;
    if (show === "standings" || now === asOf || (fetched && isPointedAt(results.element))) return;
    if (show === "games") {
      const reply = await server.ask("tournament_games", { tournament, player, page }, signal);
      if (asked !== place) return;
      const named = [...feed.tournament.standings.map((row) => row.player)];
      named.push(...reply.games.flatMap(({ players }) => players));
      const entrant = named.find(({ id }) => id === player);
      [fetched, whose] = [reply, entrant ? nameInWords(entrant) : ""];
      results.show(reply);
    } else {
      const reply = await server.ask("crosstable", { tournament, page }, signal);
      if (asked !== place) return;
      fetched = reply;
      fill(grid, crosstable(reply, server.player));
    }
    asOf = now;
    draw();
  }

  async function findOwnRow() {
    const page = entries.get(feed.tournament.tournament)?.page ?? place.page;
    await open({ show: "standings", page });
    standings.draw();
    const link = standings.element.querySelector(".you a");
    link?.scrollIntoView({ block: "center" });
    if (link instanceof HTMLElement) link.focus({ preventScroll: true });
  }

  function draw() {
    const [{ tournament }, { show, player }] = [feed, place];
    const list = show === "standings" ? tournament : fetched;
    const games = show === "games";
    const filled = games ? results.element.childElementCount > 0 : tournament.standings.length > 0;
    tabs.show(TABS, show);
    standings.draw();
    standings.element.hidden = show !== "standings" || !filled;
    grid.hidden = show !== "crosstable" || !fetched || !filled;
    results.element.hidden = !games || !fetched || !filled;
    empty.hidden = !list || filled;
    const none = games ? "No results yet." : "Nobody has joined yet.";
    write(empty, place.page > 1 ? "This page is past the end." : none);
    const count = games
      ? plural(fetched?.total ?? 0, "result")
      : plural(tournament.total, "entrant");
    write(title, list ? `${whose && `${whose}: `}${count}` : refusal || "Loading…");
    find.hidden = games || !entries.get(tournament.tournament) || tournament.total < 2;
    profile.hidden = !games || !player || !fetched;
    assign(profile, { href: profileAddress({ id: player ?? "" }) });
    drawPager(list);
  }

  /** @param {{page: number, pages: number} | null} list */
  function drawPager(list) {
    const wanted = `${address(place)} ${list?.page}/${list?.pages}`;
    if (wanted === paged) return;
    paged = wanted;
    fill(pages, list && pager(list, (page) => address({ ...place, page })));
  }

  /** Follows a link within the tables in place, so that the page does not jump to its top. */
  function onclick(/** @type {MouseEvent} */ event) {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || sitePath(link) !== path || modified) return;
    event.preventDefault();
    open(placeOf(new URLSearchParams(link.search)))
      .then(() => title.focus())
      .catch(complain);
  }

  feed.onChange(draw);
  entries.onChange(draw, signal);
  every(500, standings.draw, signal);
  poll(visit, REFRESH_MS, refresh);
  load();
  return h(
    "section",
    { class: "tables", onclick },
    tabs.element,
    h("div", { class: "heading" }, title, find, profile),
    standings.element,
    grid,
    results.element,
    empty,
    pages,
    h("p", { class: "small" }, scoring),
  );
}
