/** Cells and regions: what is where, and what to call it. */

export const EMPTY = ".";

const NAMES = [
  ["top left", "top middle", "top right"],
  ["middle left", "centre", "middle right"],
  ["bottom left", "bottom middle", "bottom right"],
];

/**
 * The marks by row and column. A mark is one code point, which may be two UTF-16 units.
 * @param {string[]} rows
 */
export function cellsOf(rows) {
  return rows.map((row) => [...row]);
}

/**
 * Whether cells go by names such as "top left", and not by numbers.
 * @param {{width: number, height: number}} size
 */
export function hasNamedCells({ width, height }) {
  return width === 3 && height === 3;
}

/**
 * @param {{width: number, height: number}} size
 * @param {Cell | Move} cell
 */
export function placeName(size, [x, y]) {
  return hasNamedCells(size) ? NAMES[y][x] : `row ${y + 1}, column ${x + 1}`;
}

/**
 * @param {Region} region
 * @param {Cell | Move} cell
 */
export function contains([left, top, width, height], [x, y]) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/**
 * The regions in which a move can be made.
 * @param {Region[]} regions
 * @param {Move[]} legal
 */
export function openRegions(regions, legal) {
  return regions.filter((region) => legal.some((move) => contains(region, move)));
}

/**
 * The move that pointing at a cell stands for.
 * @param {Move[]} legal
 * @param {Cell} cell
 * @param {boolean} falls Whether anywhere in the column will do.
 * @returns {Move | undefined}
 */
export function moveAt(legal, [x, y], falls) {
  const column = legal.filter((move) => move[0] === x);
  return column.find((move) => move[1] === y) ?? (falls ? column[0] : undefined);
}
