/** The buttons that lead to the form for a challenge. */

import { clockName } from "../game/clocks.js";
import { follow } from "../news/tray.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { filtered } from "../ui/filters.js";
import { icon } from "../ui/icons.js";
import { isErased, playerName } from "../ui/names.js";

/** @import { Child } from "../ui/dom.js" */

/**
 * @param {Player} player
 * @param {Game | {variant?: string}} like What the form begins with: a game's terms, or a variant.
 * @param {Child[]} content
 * @param {string} [kind]
 */
export function challengeButton(player, like, content, kind) {
  const terms = "game" in like && {
    rated: like.rated ? "yes" : "no",
    clock: like.clock ? clockName(like.clock) : "none",
  };
  const path = `/challenge/${encodeURIComponent(player.id)}`;
  return button(content, () => follow(filtered(path, { variant: like.variant, ...terms })), kind);
}

/**
 * Once a game is over, a button for each of its players but you.
 * @param {Player} me
 */
export function challengeButtons(me) {
  const element = h("div", { class: "challenge-buttons", hidden: true });
  let drawn = "";
  return {
    element,
    /** @param {Game} game */
    show(game) {
      element.hidden = game.status !== "over" || game.seats.includes(null) || game.mode === "self";
      const key = JSON.stringify([game.game, ...game.seats.map((seat) => seat?.name)]);
      if (element.hidden || drawn === key) return;
      drawn = key;
      const others = new Map(game.seats.flatMap((seat) => (seat ? [[seat.id, seat]] : [])));
      others.delete(me.id);
      const buttons = [...others.values()]
        .filter((player) => !isErased(player))
        .map((player) => {
          const words = h("span", { class: "versus tight" }, "Challenge ", playerName(player));
          return challengeButton(player, game, [icon("swords"), words], "small");
        });
      fill(element, ...buttons);
    },
  };
}
