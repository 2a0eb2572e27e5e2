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
 * @param {{width: number, height: number}} size
 * @param {Cell | Move} cell
 */
export function placeName({ width, height }, [x, y]) {
  return width === 3 && height === 3 ? NAMES[y][x] : `row ${y + 1}, column ${x + 1}`;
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
 * The move that pointing at a cell stands for, with the mark `preferred` where there is a choice.
 * @param {Move[]} legal
 * @param {Cell} cell
 * @param {boolean} falls Whether anywhere in the column will do.
 * @param {string} preferred
 * @returns {Move | undefined}
 */
export function moveAt(legal, [x, y], falls, preferred) {
  const column = legal.filter((move) => move[0] === x);
  const exact = column.filter((move) => move[1] === y);
  const moves = falls && !exact.length ? column : exact;
  return moves.find((move) => move[2] === preferred) ?? moves[0];
}
