/** The two name plates above a board, with ratings, clocks and absences. */

import { markIcon } from "../board/marks.js";
import { assign, every, fill, h, write } from "../ui/dom.js";
import { duration, kindTag, playerLink, rating, ratingChange } from "../ui/format.js";
import { ownMark, sideName } from "./words.js";

/** @import { Telling } from "./words.js" */

const HURRY_SECONDS = 10;

/**
 * Seconds since this state arrived.
 * @param {Game} game
 */
export function age(game) {
  return (performance.now() - game.received) / 1000;
}

/**
 * A seat's mark, or its number where the marks do not tell the seats apart.
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function badge(variant, seat) {
  const mark = ownMark(variant, seat);
  const label = { class: "badge", role: "img", "aria-label": sideName(variant, seat) };
  return h("span", label, mark ? markIcon(mark) : h("b", {}, seat + 1));
}

/** @param {number} seat */
function plate(seat) {
  const who = h("div", { class: "who" });
  const clock = h("span", { class: "clock", role: "timer" });
  const element = h("div", { class: "plate", "data-seat": seat }, who, clock);
  let drawn = "";

  /** @param {Telling & {game: Game}} telling */
  function show({ game, variant, me }) {
    element.classList.toggle("active", game.status === "playing" && game.turn === seat);
    element.classList.toggle("winner", game.outcome?.winner === seat);
    assign(element, { "data-mark": ownMark(variant, seat) });
    const player = game.seats[seat];
    const key = JSON.stringify([player, variant.name, game.mode, me]);
    if (key === drawn) return;
    drawn = key;
    const shared = game.mode === "self";
    const nobody = h("span", { class: "name" }, shared ? `Player ${seat + 1}` : "Free seat");
    const order = `${["Moves first", "Moves second"][seat]}`;
    const small = player && [rating(player) || (seat === me ? "You" : order), kindTag(player)];
    const extra = typeof player?.away === "number" && h("span", { class: "tag warning" }, "Away");
    fill(
      who,
      badge(variant, seat),
      player && !shared ? playerLink(player) : nobody,
      h(
        "span",
        { class: "small" },
        ...(small && !shared ? small : [order]),
        ratingChange(player?.change),
        extra,
      ),
    );
  }

  /** @param {Game} game */
  function tick(game) {
    clock.hidden = !game.clock;
    if (!game.clock) return;
    const running = game.clock.running === seat;
    const left = Math.max(0, game.clock.remaining[seat] - (running ? age(game) : 0));
    const hurry = left < HURRY_SECONDS;
    const untimed = game.seats[seat]?.kind === "engine";
    write(clock, untimed ? "" : hurry ? (Math.floor(left * 10) / 10).toFixed(1) : duration(left));
    clock.classList.toggle("hurry", hurry);
  }
  return { element, show, tick };
}

/** @param {AbortSignal} signal */
export function plates(signal) {
  const pair = [plate(0), plate(1)];
  /** @type {Game | null} */
  let latest = null;
  const tick = () => {
    for (const one of pair) if (latest) one.tick(latest);
  };
  every(100, tick, signal);
  return {
    element: h("div", { class: "plates" }, ...pair.map((one) => one.element)),
    /** @param {Telling & {game: Game}} telling */
    show(telling) {
      latest = telling.game;
      for (const one of pair) one.show(telling);
      tick();
    },
  };
}
