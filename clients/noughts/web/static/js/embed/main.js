/** `/embed/game/ID`, `/embed/tv?variant=` and `/embed/tournament/ID`: pages for another site's frame. */

import { Catalog } from "../net/catalog.js";
import { Refusal } from "../net/socket.js";
import { decodePath, sitePath } from "../prefix.js";
import { byId, fill, h, write } from "../ui/dom.js";
import { game, tv } from "./game.js";
import { Link } from "./link.js";
import { fullPageLink, spokenWhileFocused } from "./parts.js";
import { connectWhileInSight } from "./sight.js";
import { tournament } from "./tournament.js";

/**
 * @typedef {object} Embed What a view is given.
 * @property {Link} link
 * @property {Catalog} catalog
 * @property {string} subject The id in the address, or TV's variant.
 * @property {AbortSignal} signal Aborts once the embed has given up.
 * @property {(content: Element) => void} show
 * @property {(title: string, text: string) => void} say Shows words in place of the content.
 * @property {(error: unknown) => void} refuse Gives up, and says why.
 */

const VIEWS = new Map(Object.entries({ game, tv, tournament }));
/** No id or variant is this long, and the server hangs up on a message that is far longer. */
const LONGEST_SUBJECT = 200;
const AGAIN_MS = 10_000;

const query = new URLSearchParams(location.search);
const [, , section = "", ...rest] = sitePath().split("/");
const kind = section.toLowerCase();
const [main, connection] = [byId("embed"), spokenWhileFocused(byId("connection"))];
const link = new Link();
const running = new AbortController();

/** @type {Embed["show"]} */
function show(content) {
  if (!running.signal.aborted && !main.contains(content)) fill(main, content);
}

/** @type {Embed["say"]} */
function say(title, text) {
  const home = fullPageLink();
  home.point("/", "the front page");
  show(h("div", { class: "message" }, h("h1", {}, title), h("p", {}, text), home.element));
}

/** @type {(title: string, text: string) => void} */
function giveUp(title, text) {
  say(title, text);
  running.abort();
  link.close();
  write(connection, "");
}

/** @type {Embed["refuse"]} */
function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  const unknown = `This ${kind === "tv" ? "channel" : kind} was not found`;
  if (error.code === "forbidden")
    giveUp(`This ${kind} is private`, "It is not shown on other sites.");
  else if (error.code === "bad_message") giveUp(unknown, "Check the address of this frame.");
  else if (error.code === "not_found") giveUp(unknown, error.message);
  else {
    say("Please wait", error.message);
    link.pause(AGAIN_MS);
  }
}

async function start() {
  const view = VIEWS.get(kind);
  const named = kind === "tv" ? (query.get("variant") ?? "") : decodePath(rest.join("/"));
  if (!view) {
    giveUp("Nothing to show", "Use /embed/game/ID, /embed/tv or /embed/tournament/ID.");
    return;
  }
  link.on("offline", () => write(connection, "Reconnecting…"));
  link.on("online", () => write(connection, ""));
  say("Noughts", "Connecting…");
  connectWhileInSight(link, running.signal);
  const catalog = new Catalog(link);
  // `refuse` hangs up, so each further try waits for a new connection.
  while (!(await catalog.start().then(() => true, refuse)));
  const subject = named.trim().slice(0, LONGEST_SUBJECT);
  view({ link, catalog, subject, signal: running.signal, show, say, refuse });
}

document.documentElement.dataset.scheme = query.get("theme")?.trim().toLowerCase() ?? "system";
await start();
