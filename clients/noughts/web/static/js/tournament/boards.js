/** A tournament's games in progress, as small boards. */

import { gameCard } from "../game/card.js";
import { h, write } from "../ui/dom.js";
import { Slots } from "../ui/slots.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/** As many as the server lists. */
const MOST_BOARDS = 12;

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function liveBoards({ catalog, signal }, feed) {
  const list = h("div", { class: "cards", id: "boards" });
  const count = h("span", { class: "small" });
  const element = h(
    "section",
    { class: "boards" },
    h("div", { class: "heading" }, h("h2", {}, "Games in progress"), count),
    h("div", { class: "lobby" }, list, h("p", { class: "empty" }, "None just now.")),
  );

  /** @param {Summary} first */
  function card(first) {
    const { element, show, note } = gameCard(`/game/${first.game}`);
    let drawn = "";
    return {
      element,
      /** @param {Summary} game */
      show(game) {
        if (drawn === JSON.stringify(game)) return;
        drawn = JSON.stringify(game);
        element.classList.remove("over");
        show(game, catalog.variantOf(game), h("span", {}, "Watch"));
      },
      // It has ended, or other games now rank above it.
      leave() {
        drawn = "";
        element.classList.add("over");
        note("No longer listed");
      },
    };
  }

  const slots = new Slots(list, card, signal, () => MOST_BOARDS);
  feed.onChange(() => {
    const { games, total } = feed.boards;
    element.hidden = feed.tournament.status !== "playing";
    write(count, total > games.length ? `Top ${games.length} of ${total}` : "");
    slots.show(new Map(games.map((game) => [game.game, game])));
  });
  return element;
}
