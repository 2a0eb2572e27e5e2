/** How many are watching, and for them the value of the position. */

import { assign, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { howToPlay } from "./how-to-play.js";
import { forecast, ownMark } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Panel } from "../views/game.js" */
/** @import { Telling } from "./words.js" */

/**
 * Call before watching, because these events may arrive before the game is on screen.
 * @param {Page} page
 */
export function audience({ server, signal }) {
  const count = h("span");
  const element = h("p", { class: "audience" }, icon("eye"), count);
  const meter = valueMeter();
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Events["value"] | null} */
  let value = null;
  /** @type {Telling | null} */
  let telling = null;

  function draw() {
    if (!telling) return;
    const { game } = telling;
    const watching = counts.get(game.game) ?? 0;
    write(count, `${watching} watching`);
    element.classList.toggle("nobody", !watching);
    // The last value stays up for the moment between a move and its own.
    meter.show(
      telling,
      game.outcome ? { ...game.outcome, moves: 0 } : value?.game === game.game ? value : null,
    );
  }

  server.on(
    "watchers",
    (event) => {
      counts.set(event.game, event.count);
      draw();
    },
    signal,
  );
  server.on(
    "value",
    (event) => {
      value = event;
      draw();
    },
    signal,
  );
  return {
    element,
    meter: meter.element,
    /** @param {Telling} next */
    show(next) {
      if (telling && telling.game.game !== next.game.game) counts.delete(telling.game.game);
      telling = next;
      draw();
    },
  };
}

/** A bar that leans towards whoever wins with best play. */
export function valueMeter() {
  const bar = h("div", { class: "bar" }, h("span"), h("span"));
  const text = h("p", { id: "value" });
  const heading = h("h2", { class: "eyebrow" }, "With best play");
  return {
    element: h("section", { class: "value" }, heading, bar, text),
    /**
     * @param {Telling} telling
     * @param {Value | null} value
     */
    show(telling, value) {
      const { game, variant } = telling;
      const known = value && game.outcome?.reason !== "aborted";
      const withheld = game.rated && !game.outcome && game.seats.some((s) => s?.kind === "human");
      const otherwise = withheld
        ? "Hidden while a rated game is on"
        : "Not known for this position";
      assign(bar, { "data-lean": known ? (value.winner ?? "level") : "unknown" });
      for (const seat of [0, 1])
        assign(bar.children[seat], { "data-mark": ownMark(variant, seat) });
      write(text, known ? forecast(telling, value) : otherwise);
      text.classList.toggle("unknown", !known);
    },
  };
}

/**
 * Beside a game that someone else is playing.
 * @param {ReturnType<typeof audience>} crowd
 * @returns {Panel}
 */
export function watcherPanel(crowd, onTv = false) {
  const link = h("a", { class: "button" });
  const all = h("a", { class: "button", href: "/watch" }, "All live games");
  const replay = h("a", { class: "more" }, "Replay this game");
  const rules = howToPlay(replay, true);
  return {
    parts: [h("div", { class: "actions" }, link, all), crowd.meter, rules.element, crowd.element],
    update({ game, variant }) {
      const stay = [`/game/${game.game}`, "Stay on this game"];
      const onward = game.next ? [`/game/${game.next}`, "Watch the rematch"] : ["/tv", "Watch TV"];
      const [href, label] = onTv ? stay : onward;
      write(assign(link, { href }), label);
      link.classList.toggle("primary", !onTv && game.next !== null);
      replay.href = `/replay/${game.game}`;
      replay.hidden = game.status !== "over" || !game.history.length;
      rules.show(variant);
    },
  };
}
