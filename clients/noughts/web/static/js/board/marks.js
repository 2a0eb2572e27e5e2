/** The shapes on a board, in units of a hundredth of a cell. */

import { svg } from "../ui/dom.js";

export const UNIT = 100;

/**
 * A mark centred on the origin. X and O are strokes that can draw themselves in; any other mark is
 * set in type.
 * @param {string} mark
 */
function shape(mark) {
  const stroke = (/** @type {string} */ d) => svg("path", { d, pathLength: 1 });
  if (mark === "X")
    return svg("g", { class: "x" }, stroke("M-21-21 21 21"), stroke("M21-21-21 21"));
  if (mark === "O")
    return svg("g", { class: "o" }, stroke("M0-25a25 25 0 0 0 0 50 25 25 0 0 0 0-50"));
  return svg("g", {}, svg("text", { dy: "0.35em" }, mark));
}

/**
 * A mark in the middle of a rectangle of cells, as large as fits.
 * @param {string} mark
 * @param {string} kind Its classes.
 * @param {[x: number, y: number, width?: number, height?: number]} area
 */
export function markAt(mark, kind, [x, y, width = 1, height = 1]) {
  const centre = `${(x + width / 2) * UNIT} ${(y + height / 2) * UNIT}`;
  const transform = `translate(${centre}) scale(${Math.min(width, height)})`;
  const data = { "data-mark": mark, "data-cell": `${x},${y}` };
  return svg("g", { class: `glyph ${kind}`, transform, ...data }, shape(mark));
}

/**
 * A mark on its own, to stand beside text.
 * @param {string} mark
 */
export function markIcon(mark) {
  const box = { class: "glyph mark-icon", viewBox: "-36 -36 72 72", "aria-hidden": true };
  return svg("svg", box, shape(mark));
}

/**
 * A rounded rectangle just inside a rectangle of cells.
 * @param {string} kind
 * @param {[x: number, y: number, width?: number, height?: number]} area
 */
export function patch(kind, [x, y, width = 1, height = 1], inset = 7) {
  return svg("rect", {
    class: kind,
    x: x * UNIT + inset,
    y: y * UNIT + inset,
    width: width * UNIT - 2 * inset,
    height: height * UNIT - 2 * inset,
    rx: inset && (width > 1 ? 18 : 9),
  });
}

/**
 * The stroke through a completed line, reaching a little past both ends.
 * @param {Cell[]} line
 */
export function strike(line) {
  const points = line.map(([x, y]) => [(x + 0.5) * UNIT, (y + 0.5) * UNIT]);
  /** @type {(end: number[], inner?: number[]) => number[]} */
  const beyond = (end, inner = end) => {
    const length = Math.hypot(end[0] - inner[0], end[1] - inner[1]) || 1;
    return end.map((value, axis) => value + ((value - inner[axis]) / length) * 0.38 * UNIT);
  };
  const last = points.length - 1;
  const path = [beyond(points[0], points[1]), ...points, beyond(points[last], points[last - 1])];
  return svg("path", { class: "strike", d: `M${path.join(" ")}`, pathLength: 1 });
}

/**
 * The lines between the cells, and with `bordered` around them.
 * @param {number} width
 * @param {number} height
 * @param {boolean} bordered
 */
export function ruling(width, height, bordered) {
  const [right, bottom] = [width * UNIT - 5, height * UNIT - 5];
  const upright = Array.from({ length: width - 1 }, (_, n) => `M${(n + 1) * UNIT} 5V${bottom}`);
  const level = Array.from({ length: height - 1 }, (_, n) => `M5 ${(n + 1) * UNIT}H${right}`);
  return svg(
    "g",
    {},
    svg("path", { class: "ruling", d: [...upright, ...level].join("") }),
    bordered && patch("outline", [0, 0, width, height], 5),
  );
}
