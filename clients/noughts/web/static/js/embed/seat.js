/** A seat on one line: its mark, its player, and their clock or what they scored. */

import { badge, seatClock } from "../game/plates.js";
import { ownMark } from "../game/words.js";
import { assign, fill, h } from "../ui/dom.js";
import { rating, ratingChange } from "../ui/format.js";
import { playerName } from "../ui/names.js";

/** @import { Live } from "../game/situation.js" */

/** @param {number} seat */
export function seatLine(seat) {
  const who = h("span", { class: "who" });
  const clock = seatClock(seat);
  const scored = h("b", { class: "scored", "aria-hidden": true });
  const element = h("p", { class: "seat", "data-seat": seat }, who, clock.element, scored);

  /** @param {Live} telling */
  function show({ game, variant }) {
    const player = game.seats[seat];
    const expected = player ?? game.challenged;
    element.classList.toggle("active", game.status === "playing" && game.turn === seat);
    element.classList.toggle("winner", game.outcome?.winner === seat);
    assign(element, { "data-mark": ownMark(variant, seat) });
    fill(
      who,
      badge(variant, seat),
      expected ? playerName(expected) : h("span", { class: "name" }, "Free seat"),
      player && h("span", { class: "rating" }, rating(player), " ", ratingChange(player.change)),
      typeof player?.away === "number" && h("span", { class: "tag warning" }, "Away"),
    );
    fill(scored, score(game.outcome, seat));
  }

  return { element, show, tick: clock.tick };
}

/**
 * @param {Outcome | null} outcome
 * @param {number} seat
 */
function score(outcome, seat) {
  if (!outcome || outcome.reason === "aborted") return "";
  if (outcome.winner === null) return "½";
  return outcome.winner === seat ? "1" : "0";
}
