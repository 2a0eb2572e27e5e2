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

/** @param {string[]} rows */
export function sizeOf(rows) {
  return { width: [...(rows[0] ?? ".")].length, height: rows.length || 1 };
}

/**
 * Each mark to draw, with its cell. A variant may take a lifted mark out of the rows.
 * @param {{rows: string[], lifted?: Move | null}} scene
 * @returns {Move[]}
 */
export function marksOf({ rows, lifted }) {
  /** @type {Move[]} */
  const marks = [];
  for (const [y, row] of cellsOf(rows).entries()) {
    for (const [x, mark] of row.entries()) {
      if (mark !== EMPTY) marks.push([x, y, mark]);
      else if (lifted && isAt(lifted, [x, y])) marks.push(lifted);
    }
  }
  return marks;
}

/**
 * What a cell holds: a mark, or `EMPTY`.
 * @param {string[]} rows
 * @param {Cell | Move} cell
 */
export function markOn(rows, [x, y]) {
  return [...rows[y]][x];
}

/**
 * Whether a move names a mark of its own kind, which is how a mark is lifted.
 * @param {string[]} rows
 * @param {Move} move
 */
export function isLift(rows, move) {
  return markOn(rows, move) === move[2];
}

/**
 * Whether two cells or moves are in one place.
 * @param {Cell | Move} one
 * @param {Cell | Move | null | undefined} other
 */
export function isAt([x, y], other) {
  return x === other?.[0] && y === other[1];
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
  // The topmost comes first, because a mark further down may be one that can be taken out.
  const column = legal.filter((move) => move[0] === x).sort((a, b) => a[1] - b[1]);
  return column.find((move) => move[1] === y) ?? (falls ? column[0] : undefined);
}

/**
 * Whether every legal move names a mark that is on the board.
 * @param {{rows: string[], legal: Move[]}} position
 */
export function mustPickAMark({ rows, legal }) {
  return legal.length > 0 && legal.every((move) => markOn(rows, move) !== EMPTY);
}
