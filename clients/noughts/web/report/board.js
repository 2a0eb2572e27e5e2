/** A picture of a game after some of its moves. A cell is one unit wide. */

import { svg } from "../static/js/ui/dom.js";

/**
 * @param {import("./games.js").Details} game
 * @param {number} ply How many moves have been played.
 */
export function drawBoard(game, ply) {
  let rows = game.start.map((row) => [...row]);
  for (const [index, [x, y, mark]] of game.moves.slice(0, ply).entries()) {
    const changed = game.changes[index + 1]?.[0];
    if (changed) rows = changed.map((row) => [...row]);
    else rows[y][x] = mark;
  }
  const faint = new Set(game.faint[ply]?.map(String));
  /** @type {(mark: string, x: number, y: number) => SVGElement} */
  const drawCell = (mark, x, y) => {
    const shape = drawMark(mark, x, y, 1);
    shape.classList.toggle("faint", faint.has(`${x},${y}`));
    return shape;
  };
  const [width, height] = [rows[0].length, rows.length];
  const last = game.moves[ply - 1];
  const regions = game.regions.findLast(([from]) => from <= ply)?.[1] ?? [];
  const lines = ply === game.moves.length ? game.lines : [];
  const grid = [
    ...rows[0].slice(1).map((_, x) => `M${x + 1} 0v${height}`),
    ...rows.slice(1).map((_, y) => `M0 ${y + 1}h${width}`),
  ];
  const label = rows.map((row, y) => `Row ${y}: ${row.join(" ")}`).join("; ");
  return svg(
    "svg",
    { viewBox: `-0.05 -0.05 ${width + 0.1} ${height + 0.1}`, role: "img", "aria-label": label },
    last && svg("rect", { class: "last", x: last[0], y: last[1], width: 1, height: 1 }),
    svg("path", { class: "grid", d: grid.join("") }),
    ...rows.flatMap((row, y) => row.map((mark, x) => mark !== "." && drawCell(mark, x, y))),
    ...regions.map(drawRegion),
    ...lines.map((line) => {
      const points = line.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ");
      return svg("polyline", { class: "line", points });
    }),
  );
}

/** @param {import("./games.js").Region} region */
function drawRegion([x, y, width, height, mark]) {
  const size = Math.min(width, height);
  return svg(
    "g",
    { class: mark ? "region taken" : "region" },
    svg("rect", { x, y, width, height }),
    mark && drawMark(mark, x + (width - size) / 2, y + (height - size) / 2, size),
  );
}

/**
 * @param {string} mark
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function drawMark(mark, x, y, size) {
  const placed = {
    class: "mark",
    "data-mark": mark,
    transform: `translate(${x} ${y}) scale(${size})`,
  };
  if (mark === "X") return svg("path", { ...placed, d: "M.27 .27l.46 .46m0-.46l-.46 .46" });
  if (mark === "O") return svg("circle", { ...placed, cx: 0.5, cy: 0.5, r: 0.26 });
  return svg("text", { ...placed, x: 0.5, y: 0.5 }, mark);
}
