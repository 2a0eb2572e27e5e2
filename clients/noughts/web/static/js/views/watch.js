/** `/watch`, the live games, and `/tv`, which follows the best of them. */

import { audience, watcherPanel } from "../game/audience.js";
import { gameCard } from "../game/card.js";
import { Table } from "../game/table.js";
import { pager } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { complain, setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

/** @type {View} */
export async function watch({ server, catalog, query, signal }) {
  const total = h("p", { class: "lede" }, "Looking for games…");
  const list = h("div", { class: "cards", id: "lobby" });
  const pages = h("div");
  /** @type {Map<string, ReturnType<typeof gameCard>>} */
  const cards = new Map();
  let paged = "";

  // A new game takes the place of one that has gone, so no card moves from under the pointer.
  function draw(/** @type {Events["lobby"]} */ lobby) {
    const gone = [...cards].filter(([id]) => !lobby.games.some(({ game }) => game === id));
    for (const [id] of gone) cards.delete(id);
    for (const game of lobby.games) {
      const card = cards.get(game.game) ?? gameCard(`/game/${game.game}`);
      if (!cards.has(game.game)) {
        const vacated = gone.shift()?.[1].element;
        if (vacated) vacated.replaceWith(card.element);
        else list.append(card.element);
        cards.set(game.game, card);
      }
      const variant = catalog.variant(game.variant);
      const watchers = h(
        "span",
        {},
        icon("eye"),
        game.watchers,
        h("span", { class: "unseen" }, " watching"),
      );
      card.show(game, variant, h("span", {}, variant.title), game.watchers > 0 && watchers);
    }
    for (const [, card] of gone) card.element.remove();
    write(total, lobby.total ? `${plural(lobby.total, "game")} under way` : "Starting a game…");
    if (paged !== `${lobby.page}/${lobby.pages}`)
      fill(
        pages,
        pager(lobby, (n) => `/watch?page=${n}`),
      );
    paged = `${lobby.page}/${lobby.pages}`;
  }

  server.on("lobby", draw, signal);
  await server.subscribe("watch_lobby", { page: pageNumber(query) }, signal, complain);
  setTitle("Live games");
  const heading = h("div", {}, h("h1", {}, "Live games"), total);
  const toTv = h("a", { class: "button primary", href: "/tv" }, icon("tv"), "Watch TV");
  return h("div", { class: "page" }, h("div", { class: "heading" }, heading, toTv), list, pages);
}

/** @param {URLSearchParams} query */
export function pageNumber(query) {
  return Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
}

/** @type {View} */
export async function tv(page) {
  const { server, catalog, signal } = page;
  const table = new Table(signal, "TV");
  const crowd = audience(page);
  const panel = watcherPanel(crowd, true);
  const screen = h(
    "div",
    {},
    h(
      "div",
      { class: "sheet centred tuning" },
      h("h1", {}, "TV"),
      h("p", { class: "lede" }, "The next game is about to start."),
    ),
  );
  let showing = "";

  /** @param {Game} game */
  function show(game) {
    if (game.game !== showing) return;
    const telling = { game, variant: catalog.variant(game.variant), me: null };
    table.show(telling);
    crowd.show(telling);
    panel.update(telling);
    if (!screen.contains(table.element)) fill(screen, table.element);
  }

  fill(table.panel, ...panel.parts);
  server.on(
    "tv",
    ({ game }) => {
      showing = game;
    },
    signal,
  );
  server.on("game", show, signal);
  server.on("busy", (event) => table.hearBusy(event), signal);
  setTitle("TV");
  await server.subscribe("watch_tv", {}, signal, complain);
  return screen;
}
