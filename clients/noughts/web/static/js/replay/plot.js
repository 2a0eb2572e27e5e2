/** The shapes of the graph. Across is the move's number, and up is good for seat 0. */

import { lean } from "../game/evaluation.js";
import { ownMark } from "../game/words.js";
import { svg } from "../ui/dom.js";
import { isProved, mistakes } from "./commentary.js";

/** @import { Analysis } from "./commentary.js" */
/** @typedef {[x: number, y: number]} Point */

/**
 * @param {VariantInfo} variant
 * @param {Analysis} analysis
 */
export function plot(variant, analysis) {
  const { steps, losing_move: losing } = analysis;
  /** @type {Point[]} */
  const points = steps.map((step, n) => [n, -lean(step)]);
  const curves = stretches(steps).flatMap(({ from, to, proved }) => {
    const line = points.slice(from, to + 1);
    const kind = proved ? "proved" : "estimate";
    const areas = [0, 1].map((seat) =>
      svg("polygon", {
        class: `area ${kind}`,
        "data-mark": ownMark(variant, seat),
        points: area(line, seat).join(" "),
      }),
    );
    return [...areas, svg("polyline", { class: `curve ${kind}`, points: line.join(" ") })];
  });
  const dots = mistakes(analysis).flatMap((n) => {
    const size = n === losing ? "losing" : "";
    const rim = dot(points[n], `slip ${size}`);
    return isProved(steps, n) ? [rim] : [rim, dot(points[n], `hollow ${size}`)];
  });
  return [...curves, ...dots];
}

/**
 * The runs of moves that are all proved or all estimated. Each starts where the last one ends.
 * @param {Step[]} steps
 */
function stretches(steps) {
  /** @type {{from: number, to: number, proved: boolean}[]} */
  const found = [];
  for (let n = 1; n < steps.length; n++) {
    const [last, proved] = [found.at(-1), isProved(steps, n)];
    if (last?.proved === proved) last.to = n;
    else found.push({ from: n - 1, to: n, proved });
  }
  return found;
}

/**
 * The outline of what lies between a line and the axis, on one seat's side.
 * @param {Point[]} line
 * @param {number} seat
 * @returns {Point[]}
 */
function area(line, seat) {
  const clip = seat ? Math.max : Math.min;
  /** @type {Point[]} */
  const outline = [[line[0][0], 0]];
  for (const [index, [x, y]] of line.entries()) {
    const before = line[index - 1]?.[1] ?? y;
    if (before * y < 0) outline.push([x - y / (y - before), 0]);
    outline.push([x, clip(y, 0)]);
  }
  return [...outline, [line[line.length - 1][0], 0]];
}

/**
 * A circle would be stretched with the graph. The round cap of a line with no length is not.
 * @param {Point} point
 * @param {string} kind
 */
function dot([x, y], kind) {
  return svg("path", { class: kind, d: `M${x} ${y}h0` });
}
