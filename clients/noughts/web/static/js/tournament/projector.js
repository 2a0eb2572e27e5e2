/** A tournament on one screen for a whole room: the standings, how to join, and the top game. */

import { button } from "../ui/controls.js";
import { assign, h, write } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { keyedList } from "../ui/keyed.js";
import { toast } from "../ui/notices.js";
import { tournamentHeading } from "./heading.js";
import { tournamentLink } from "./invitation.js";
import { standingLine } from "./line.js";
import { startButton } from "./organiser.js";
import { podium } from "./podium.js";
import { topGame } from "./top-game.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/** Fewer entrants get taller rows, down to `fewestRows`. Past `oneColumn` there are two columns. */
const LAYOUT = { fewestRows: 8, oneColumn: 14, fewestInTwo: 16 };

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function projector(page, feed) {
  const href = `/tournament/${feed.tournament.invite}`;
  const exit = h("a", { class: "button", href, "aria-label": "Leave the projector view" });
  exit.append(icon("cross"));
  const full = assign(button([icon("expand")], toggleFullScreen), { "aria-label": "Full screen" });
  full.hidden = !document.fullscreenEnabled;
  page.signal.addEventListener("abort", () => document.fullscreenElement && toggleFullScreen());
  const element = h(
    "div",
    { class: "projector" },
    tournamentHeading(page, feed, startButton(page, feed), full, exit),
    field(feed),
    h("div", { class: "beside" }, podium(feed), topGame(page, feed), joining(page, feed)),
  );
  feed.onChange(() => assign(element, { "data-status": feed.tournament.status }));
  return element;
}

function toggleFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  const refused = () => toast("This browser does not allow full screen here.");
  return document.documentElement.requestFullscreen().catch(refused);
}

/**
 * The first page of the standings.
 * @param {Feed} feed
 */
function field(feed) {
  const list = h("ol", { id: "field" });
  const count = h("h2");
  const rows = keyedList(list, standingLine);
  feed.onChange(() => {
    const { standings: shown, status, total } = feed.tournament;
    const columns = shown.length > LAYOUT.oneColumn ? 2 : 1;
    const fewest = columns > 1 ? LAYOUT.fewestInTwo : LAYOUT.fewestRows;
    list.style.setProperty("--columns", `${columns}`);
    list.style.setProperty("--rows", `${Math.max(fewest, Math.ceil(shown.length / columns))}`);
    rows(shown.map((standing) => ({ name: standing.player.id, standing, status })));
    const all = plural(total, "entrant");
    write(count, total > shown.length ? `The first ${shown.length} of ${all}` : all);
  });
  return h("section", { class: "field-of-play" }, count, list);
}

/**
 * @param {Page} page
 * @param {Feed} feed
 */
function joining(page, feed) {
  const { site, picture, warning } = tournamentLink(page, feed.tournament);
  const verb = h("h2");
  const words = h(
    "div",
    {},
    verb,
    h("p", { class: "site" }, site.replace(/^http:\/\//, ""), h("wbr"), "/tournaments"),
    h("code", { id: "tournament-code" }, feed.tournament.invite),
    warning,
  );
  const element = h("section", { class: "joining" }, picture, words);
  feed.onChange(() => {
    const { status, format } = feed.tournament;
    write(verb, status !== "waiting" && format === "round-robin" ? "Watch at" : "Join at");
    element.hidden = status === "over";
  });
  return element;
}
