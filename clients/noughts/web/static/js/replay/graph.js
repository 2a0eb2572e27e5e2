/** The value over a game, as a graph that is also a slider through its moves. */

import { badge } from "../game/plates.js";
import { assign, fill, h, svg, write } from "../ui/dom.js";
import { course, mistakes } from "./commentary.js";
import { plot } from "./plot.js";

/** @import { Telling } from "../game/words.js" */
/** @import { Analysis } from "./commentary.js" */

/** A move may be one pixel wide, so a press this near to a mistake means the mistake. */
const REACH_PX = { mouse: 4, finger: 12 };
const DRAG_PX = 6;
/** A game with more moves is drawn with a finer pen. */
const LONG_GAME = 70;

/** @type {Partial<Record<string, number>>} Left, right, Home and End work on the whole page. */
const STRIDES = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

/**
 * @param {Telling} telling
 * @param {number} end The number of moves.
 * @param {(n: number) => void} go
 */
export function graph(telling, end, go) {
  const shapes = svg("g", { class: end > LONG_GAME && "dense" });
  const present = svg("line", { class: "present", y1: -1.15, y2: 1.15 });
  const picture = svg(
    "svg",
    { viewBox: `0 -1 ${end || 1} 2`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("line", { class: "axis", x2: end || 1 }),
    present,
    shapes,
  );
  const summary = h("p", { class: "unseen", id: "course" });
  const slider = h(
    "div",
    {
      class: "plot",
      role: "slider",
      tabindex: 0,
      "aria-label": "Value over the game",
      "aria-describedby": summary.id,
      "aria-valuemin": 0,
      "aria-valuemax": end,
      onpointerdown: pressed,
      onpointermove: moved,
      onpointerup: released,
      onpointercancel: () => {
        press = null;
      },
      onkeydown: keyed,
    },
    picture,
  );
  /** @type {number[]} */
  let marked = [];
  /** @type {{x: number, dragging: boolean} | null} */
  let press = null;
  let at = 0;

  /**
   * @param {number} x From the left of the window.
   * @param {number} reach
   */
  function moveAt(x, reach) {
    const { left, width } = picture.getBoundingClientRect();
    const exact = ((x - left) / width) * end;
    const pixels = (/** @type {number} */ n) => (Math.abs(n - exact) * width) / end;
    const near = marked.filter((n) => pixels(n) < reach).sort((a, b) => pixels(a) - pixels(b));
    return near[0] ?? Math.round(exact);
  }

  // Nothing happens yet, because a finger may be about to scroll the page.
  function pressed(/** @type {PointerEvent} */ event) {
    if (event.button !== 0) return;
    press = { x: event.clientX, dragging: false };
    slider.setPointerCapture(event.pointerId);
  }

  function moved(/** @type {PointerEvent} */ { clientX }) {
    if (!press) return;
    press.dragging ||= Math.abs(clientX - press.x) > DRAG_PX;
    if (press.dragging) go(moveAt(clientX, 0));
  }

  function released(/** @type {PointerEvent} */ { clientX, pointerType }) {
    const reach = pointerType === "touch" ? REACH_PX.finger : REACH_PX.mouse;
    if (press && !press.dragging) go(moveAt(clientX, reach));
    press = null;
  }

  function keyed(/** @type {KeyboardEvent} */ event) {
    const stride = STRIDES[event.key];
    if (!stride || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(at + stride);
  }

  const sides = [0, 1].map((seat) => badge(telling.variant, seat));
  const legend = [
    h("span", { class: "proved" }, "Proved"),
    h("span", { class: "estimate" }, "Estimated"),
    h("span", { class: "slip" }, "Mistake"),
  ];
  return {
    element: h(
      "div",
      { class: "graph" },
      h("div", { class: "sides", "aria-hidden": true }, ...sides),
      slider,
      h("div", { class: "legend", "aria-hidden": true }, ...legend),
      summary,
    ),
    focus: () => slider.focus({ preventScroll: true }),
    /** @param {Analysis} analysis */
    draw(analysis) {
      marked = mistakes(analysis);
      fill(shapes, ...plot(telling.variant, analysis));
      write(summary, course(telling, analysis));
    },
    /**
     * @param {number} n
     * @param {string} words What a screen reader says of this move.
     */
    point(n, words) {
      at = n;
      assign(present, { x1: n, x2: n });
      assign(slider, { "aria-valuenow": n, "aria-valuetext": words });
    },
  };
}
