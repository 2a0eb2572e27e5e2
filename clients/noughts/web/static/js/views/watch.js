/** `/watch?variant=&kind=&page=`: the live games. */

import { gameCard } from "../game/card.js";
import { isAimedAt, livePager } from "../ui/aim.js";
import { choice } from "../ui/controls.js";
import { every, h, write } from "../ui/dom.js";
import { filtered, pageNumber, variantFilter } from "../ui/filters.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { complain, setTitle } from "../ui/notices.js";
import { holdHeight, Slots } from "../ui/slots.js";

/** @import { Services, View } from "../router.js" */

const KINDS = [
  { name: "all", title: "All" },
  { name: "people", title: "People" },
  { name: "ais", title: "AIs" },
];
/** A page of 12 games, and 24 that have been pushed off it and are still live. */
const MOST_CARDS = 36;

/** @type {View} */
export async function watch(visit) {
  const { server, catalog, query, signal, go } = visit;
  const page = pageNumber(query);
  const kind = KINDS.slice(1).find(({ name }) => name === query.get("kind")?.toLowerCase())?.name;
  const games = variantFilter(visit, (variant) => go(address({ variant })));
  const variant = games.variant?.name;
  const address = (/** @type {object} */ changes) =>
    filtered("/watch", { variant, kind, ...changes });
  const kinds = choice("kind", "Players", (name) => go(address({ kind: name !== "all" && name })));
  const total = h("p", { class: "lede" }, "Looking for games…");
  const list = h("div", { class: "cards", id: "lobby" });
  const why = h("p");
  const empty = h("div", { class: "empty", hidden: true }, why);
  const pages = livePager((n) => address({ page: n > 1 && n }));
  // A new row of cards would push the pager down.
  const room = () => (pages.element.firstChild && isAimedAt(pages.element) ? 0 : MOST_CARDS);
  const slots = new Slots(list, (game) => lobbyCard(catalog, game), signal, room);
  /** @type {Events["lobby"] | null} */
  let latest = null;

  /** @param {Events["lobby"]} lobby */
  function draw(lobby) {
    // One for the last filter may still be on its way.
    const ours = (lobby.variant ?? undefined) === variant && (lobby.kind ?? undefined) === kind;
    if (!ours || lobby.page !== page) return;
    latest = lobby;
    const shown = slots.keys();
    const kept = lobby.displaced.filter(({ game }) => shown.includes(game));
    slots.show(new Map([...lobby.games, ...kept].map((game) => [game.game, game])));
    write(total, `${lobby.total ? plural(lobby.total, "game") : "No games"} under way`);
    write(why, lobby.total ? "There are no games on this page." : noGames(variant, kind));
    empty.hidden = false;
    pages.show(lobby);
  }

  server.on("lobby", draw, signal);
  catalog.onChange(() => latest && draw(latest), signal);
  every(500, () => latest && pages.show(latest), signal);
  holdHeight(list, signal);
  kinds.show(KINDS, kind ?? "all");
  await server.subscribe("watch_lobby", { page, variant, kind }, signal, complain);
  setTitle("Live games");
  const heading = h("div", {}, h("h1", {}, "Live games"), total);
  const href = filtered("/tv", { variant });
  const toTv = h("a", { class: "button primary", href }, icon("tv"), "Watch TV");
  return h(
    "div",
    { class: "page" },
    h("div", { class: "heading" }, heading, toTv),
    h("div", { class: "filters" }, games.element, kinds.element),
    h("div", { class: "lobby" }, list, empty),
    pages.element,
  );
}

/**
 * @param {string | undefined} variant
 * @param {string | undefined} kind
 */
function noGames(variant, kind) {
  if (!variant && !kind) return "A game is about to start.";
  return "No game like this is under way. One that starts will appear here.";
}

/**
 * @param {Services["catalog"]} catalog
 * @param {Summary} first
 */
function lobbyCard(catalog, first) {
  const { element, show, note } = gameCard(`/game/${first.game}`);
  let drawn = "";
  return {
    element,
    /** @param {Summary} game */
    show(game) {
      element.classList.remove("over");
      const variant = catalog.variantOf(game);
      if (drawn === JSON.stringify([game, variant])) return;
      drawn = JSON.stringify([game, variant]);
      const unseen = h("span", { class: "unseen" }, " watching");
      const watchers = h("span", {}, icon("eye"), game.watchers, unseen);
      show(game, variant, h("span", {}, variant.title), game.watchers > 0 && watchers);
    },
    // The lobby does not say whether it has ended or only gone quiet.
    leave() {
      drawn = "";
      element.classList.add("over");
      note("No longer live");
    },
  };
}
