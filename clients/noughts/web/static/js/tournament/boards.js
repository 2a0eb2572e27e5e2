/** A tournament's games in progress, as small boards. */

import { gameCard } from "../game/card.js";
import { h, write } from "../ui/dom.js";
import { playerName } from "../ui/names.js";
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
    let isOver = false;
    return {
      element,
      /** @param {Summary} game */
      show(game) {
        if (drawn === JSON.stringify(game)) return;
        drawn = JSON.stringify(game);
        isOver = Boolean(game.outcome);
        element.classList.toggle("over", isOver);
        show(game, catalog.variantOf(game), h("span", {}, footer(game)));
      },
      leave() {
        drawn = "";
        element.classList.add("over");
        if (!isOver) note("No longer listed");
      },
    };
  }

  const slots = new Slots(list, card, signal, () => MOST_BOARDS);
  feed.onChange(() => {
    const { games, displaced, total } = feed.boards;
    const shown = slots.keys();
    const kept = displaced.filter(({ game }) => shown.includes(game));
    element.hidden = feed.tournament.status !== "playing";
    write(count, total > games.length ? `${games.length} of ${total}` : "");
    slots.show(new Map([...games, ...kept].map((game) => [game.game, game])));
  });
  return element;
}

/** @param {Summary} game */
function footer({ outcome, seats }) {
  if (!outcome) return "Watch";
  if (outcome.winner === null) return outcome.reason === "aborted" ? "Called off" : "Drawn";
  const winner = seats[outcome.winner];
  return h("span", { class: "versus tight" }, winner && playerName(winner), " won");
}
