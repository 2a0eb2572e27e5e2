/** A tournament in a frame: how far it has come, its podium, and the first page of its standings. */

import { standingLine } from "../tournament/line.js";
import { podium } from "../tournament/podium.js";
import { countdown, stage, terms } from "../tournament/words.js";
import { every, h, write } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { keyedList } from "../ui/keyed.js";
import { fullPageLink, PRIVATE } from "./parts.js";

/** @import { Feed } from "../tournament/feed.js" */
/** @import { Embed } from "./main.js" */

/** The least width of a column of the standings, in heights of a row. */
const COLUMN_WIDTH = 7.5;

/** @param {Embed} embed */
export function tournament(embed) {
  const { link, catalog, signal } = embed;
  /** @type {(() => void)[]} */
  const listeners = [];
  /** @type {Pick<Feed, "tournament" | "onChange"> | undefined} */
  let feed;
  /** @type {Element | undefined} */
  let element;

  function tell() {
    for (const listener of listeners) listener();
  }

  link.on("tournament", (tournament) => {
    if (tournament.private) return embed.refuse(PRIVATE);
    feed ??= { tournament, onChange: (listener) => listeners.push(listener) };
    feed.tournament = tournament;
    element ??= screen(embed, feed);
    tell();
    embed.show(element);
  });
  catalog.onChange(tell, signal);
  link.subscribe("watch_tournament", { tournament: embed.subject }, embed.refuse);
}

/**
 * @param {Embed} embed
 * @param {Pick<Feed, "tournament" | "onChange">} feed
 */
function screen({ link, catalog, signal }, feed) {
  const name = h("bdi");
  const about = h("p", { class: "terms" });
  const clock = h("p", { id: "stage", role: "timer" });
  const list = h("ol", { id: "standings", "aria-label": "Standings" });
  const rows = keyedList(list, standingLine);
  // It may scroll, so the keyboard has to be able to reach it.
  const reachable = { tabindex: 0, role: "region", "aria-label": "Results" };
  const field = h("div", { class: "field", ...reachable }, podium(feed), list);
  const count = h("p", { id: "count" });
  const fullPage = fullPageLink();
  const tick = () => write(clock, countdown(feed.tournament) || stage(feed.tournament));

  feed.onChange(() => {
    const { standings, status, total } = feed.tournament;
    write(name, feed.tournament.name);
    write(about, terms(feed.tournament, catalog));
    rows(standings.map((standing) => ({ name: standing.player.id, standing, status })));
    const all = total ? plural(total, "entrant") : "No entrants";
    write(count, total > standings.length ? `The first ${standings.length} of ${all}` : all);
    // By its id, even if the frame's address has the invite.
    fullPage.point(`/tournament/${feed.tournament.tournament}`, "this tournament");
    tick();
    setColumns(list, field);
  });
  new ResizeObserver(() => setColumns(list, field)).observe(field, { box: "border-box" });
  every(250, () => link.online && tick(), signal);
  return h(
    "div",
    { class: "tournament" },
    h("header", {}, h("h1", {}, name), clock, about),
    field,
    h("div", { class: "foot" }, count, fullPage.element),
  );
}

/**
 * Uses several columns only if that shows everyone. Columns that scrolled would hide the foot of
 * the first while showing the lower ranks of the next.
 * @param {HTMLElement} list
 * @param {HTMLElement} field What scrolls.
 */
function setColumns(list, field) {
  const row = list.firstElementChild?.getBoundingClientRect().height;
  if (!row) return;
  const foot = Number.parseFloat(getComputedStyle(field).paddingBottom);
  const rows = Math.max(1, Math.floor((field.clientHeight - list.offsetTop - foot) / row));
  const needed = Math.ceil(list.childElementCount / rows);
  // The outer width, which a scrollbar that comes and goes does not change.
  const fits = needed * COLUMN_WIDTH * row <= field.offsetWidth;
  list.style.setProperty("--columns", `${fits ? needed : 1}`);
}
