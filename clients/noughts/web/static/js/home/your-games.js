/** Your unfinished games, in one row that can be opened out. One that ends shows its result. */

import { arrange, isAimedAt, keepAim } from "../ui/aim.js";
import { button } from "../ui/controls.js";
import { assign, every, h, write } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";
import { describe, tile } from "./tile.js";

/** @import { Page } from "../router.js" */

/** Results stay until the page is left, but no more than this many. */
const RESULTS_KEPT = 20;

/** @param {Page} page */
export function yourGames(page) {
  const { server, games, catalog, signal } = page;
  const list = h("ul", { class: "tiles", id: "your-games" });
  const title = h("h2", { tabindex: -1 }, "Your games");
  const toggle = button([], openOut, "quiet");
  const none = h("li", { class: "no-games" }, "No unfinished games.");
  const heading = h("div", { class: "heading" }, title, toggle);
  const section = h("section", { class: "yours", hidden: true }, heading, list);
  /** @type {Map<string, ReturnType<typeof tile>>} */
  const tiles = new Map();
  let open = Boolean(page.state?.open);

  function openOut() {
    open = !open;
    page.keep({ open });
    layOut();
  }

  /** @param {Game} game */
  async function discard(game) {
    const agreed = await askFirst({
      title: "Discard this game?",
      text: `${describe(page, game).join(" · ")}. It will not count, and cannot be continued.`,
      yes: "Discard",
      no: "Keep it",
      danger: true,
      signal,
    });
    if (!agreed) return;
    if (!server.online) return toast("You are not connected. Try again in a moment.");
    await server.ask("abort", { game: game.game }, signal);
    const gone = tiles.get(game.game)?.element;
    const neighbour = gone?.nextElementSibling ?? gone?.previousElementSibling;
    (neighbour?.querySelector("a") ?? title).focus({ preventScroll: true });
    tiles.delete(game.game);
    gone?.remove();
    announce("Game discarded.");
    layOut();
  }

  /** @param {Game} [changed] */
  function draw(changed) {
    const mine = games.mine();
    for (const game of mine) {
      if (!tiles.has(game.game)) tiles.set(game.game, tile(page, game, discard));
      tiles.get(game.game)?.show(game);
    }
    if (changed?.status === "over") tiles.get(changed.game)?.show(changed);
    const ended = [...tiles].filter(([, { hasEnded }]) => hasEnded());
    for (const [id] of ended.slice(0, -RESULTS_KEPT)) tiles.delete(id);
    keepAim(layOut);
  }

  function layOut() {
    const sorted = [...tiles.values()].sort((a, b) => a.order() - b.order());
    const elements = sorted.map(({ element }) => element);
    if (!isAimedAt(list)) arrange(list, elements.length ? elements : [none]);
    else list.append(...elements.filter((element) => !element.parentNode));
    // Once shown it stays, because the whole page would move up.
    if (tiles.size) section.hidden = false;
    assign(section, { "data-count": Math.min(tiles.size, 4), "data-open": open });
    assign(toggle, { "aria-expanded": `${open}`, "aria-controls": list.id });
    write(toggle, `Show all ${tiles.size}`);
  }

  server.on("game", draw, signal);
  server.on(
    "online",
    ({ games: unfinished }) => {
      for (const [id, { end }] of tiles) if (!unfinished.includes(id)) end();
      draw();
    },
    signal,
  );
  catalog.onChange(() => draw(), signal);
  every(500, () => keepAim(layOut), signal);
  draw();
  return section;
}
