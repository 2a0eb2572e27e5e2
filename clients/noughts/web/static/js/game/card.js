/** A game in a list: a small board that moves, and who is playing. */

import { Picture } from "../board/picture.js";
import { gameScene } from "../board/scene.js";
import { fill, h } from "../ui/dom.js";
import { rating } from "../ui/format.js";
import { playerName } from "../ui/names.js";
import { badge } from "./plates.js";

/** @import { Child } from "../ui/dom.js" */

/** @param {string} href */
export function gameCard(href) {
  const picture = new Picture();
  const caption = h("div", { class: "caption" });
  const foot = h("span", { class: "small foot" });
  const element = h(
    "a",
    { class: "card", href },
    h("div", { class: "thumb" }, picture.element),
    caption,
  );
  return {
    element,
    /**
     * @param {Listed} game
     * @param {VariantInfo} variant
     * @param {Child[]} footer
     */
    show(game, variant, ...footer) {
      picture.draw(gameScene(game, variant));
      const players = [0, 1].map((seat) => entrant(game, variant, seat));
      fill(caption, ...players, fill(foot, ...footer));
    },
    /** @param {string} words Shown in place of the footer. */
    note: (words) => fill(foot, h("span", {}, words)),
  };
}

/**
 * One line about a seat: its mark, its player and their rating.
 * @param {Listed} game
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function entrant(game, variant, seat) {
  const player = game.seats[seat];
  const shared = game.mode === "self";
  const nobody = shared ? `Player ${seat + 1}` : "Free seat";
  return h(
    "span",
    { class: "entrant" },
    badge(variant, seat),
    player && !shared ? playerName(player) : h("span", { class: "name" }, nobody),
    h("span", { class: "small" }, player && rating(player)),
  );
}
