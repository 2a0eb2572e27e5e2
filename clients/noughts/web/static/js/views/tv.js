/** `/tv?variant=`: the best live game, and the next when it ends. */

import { audience, watcherPanel } from "../game/audience.js";
import { watchedNotes } from "../game/notes.js";
import { Table } from "../game/table.js";
import { button, enable } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { embedCode } from "../ui/embedding.js";
import { filtered, variantFilter } from "../ui/filters.js";
import { icon } from "../ui/icons.js";
import { complain, setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

/** Another game may start at any time, so "no other game" is not left standing. */
const ANSWER_MS = 5000;

/** @type {View} */
export async function tv(page) {
  const { server, catalog, signal, go } = page;
  const games = variantFilter(page, (variant) => go(filtered("/tv", { variant })));
  const notes = watchedNotes(page, true);
  const table = new Table(signal, "TV", notes.element);
  const crowd = audience(page);
  const panel = watcherPanel(crowd, true);
  const next = button(["Next", icon("last")], skip);
  const answer = h("p", { class: "answer", id: "tv-answer", role: "status" });
  const screen = h(
    "div",
    {},
    h(
      "div",
      { class: "sheet centred tuning" },
      h("h1", {}, "TV"),
      h("p", { class: "lede" }, "Waiting for the next game to start."),
    ),
  );
  let showing = "";
  /** @type {Game | null} */
  let latest = null;
  let fading = 0;

  async function skip() {
    const { game } = await server.ask("next_tv", { game: showing }, signal);
    const what = games.variant ? `${games.variant.title} game` : "game";
    write(answer, game ? "" : `There is no other ${what} just now.`);
    clearTimeout(fading);
    fading = setTimeout(() => write(answer, ""), ANSWER_MS);
  }

  /** @param {Game} game */
  function show(game) {
    // The last channel's game may still be on its way.
    if (game.game !== showing || (games.variant && game.variant !== games.variant.name)) return;
    const telling = { game, variant: catalog.variantOf(game), me: null };
    latest = game;
    table.show(telling);
    notes.show(game);
    crowd.show(telling);
    panel.update(telling);
    enable(next, true);
    if (!screen.contains(table.element)) fill(screen, table.element);
  }

  const embedding = embedCode(page, "TV");
  embedding.show(filtered("/tv", { variant: games.variant?.name }));
  fill(table.panel, ...panel.parts, embedding.element);
  enable(next, false);
  server.on(
    "tv",
    ({ game }) => {
      if (game !== showing) write(answer, "");
      showing = game;
    },
    signal,
  );
  server.on("game", show, signal);
  catalog.onChange(() => latest && show(latest), signal);
  server.on("busy", (event) => table.hearBusy(event), signal);
  setTitle("TV");
  await server.subscribe("watch_tv", { variant: games.variant?.name }, signal, complain);
  return h(
    "div",
    { class: "tv" },
    h("div", { class: "channels" }, games.element, next, answer),
    screen,
  );
}
