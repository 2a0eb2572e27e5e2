/** What the keys 1 to 9 mean on a board. They are laid out like a numpad: 7 is top left. */

import { contains, hasNamedCells, openRegions } from "./places.js";

/**
 * The digit pressed, whatever the keyboard's layout or Num Lock say.
 * @param {KeyboardEvent} event
 */
export function digitOf({ key, code }) {
  const match = /^([1-9])$/.exec(key) ?? /^(?:Digit|Numpad)([1-9])$/.exec(code);
  return match ? Number(match[1]) : null;
}

/**
 * Whether digits name cells on this board.
 * @param {VariantInfo} variant
 * @param {Region[]} regions
 */
export function hasKeypad(variant, regions) {
  return hasNamedCells(variant) || variant.falls || regions.some(isSmallBoard);
}

/** @param {Region} region */
function isSmallBoard([, , width, height]) {
  return width === 3 && height === 3;
}

/**
 * A digit names a cell of a 3 by 3 board, or a column where marks fall. On a board of 3 by 3
 * regions it names a cell of the open region; while several are open it first names the region.
 * @param {number} digit
 * @param {VariantInfo} variant
 * @param {{regions: Region[], legal: Move[]}} position
 * @param {Region | null} chosen The region that the previous digit named.
 * @returns {{cell?: Cell, region?: Region}}
 */
export function interpret(digit, { width, height, falls }, { regions, legal }, chosen) {
  const [x, y] = [(digit - 1) % 3, 2 - Math.floor((digit - 1) / 3)];
  if (width === 3 && height === 3) return { cell: [x, y] };
  if (falls) return digit <= width ? { cell: [digit - 1, 0] } : {};
  const open = openRegions(regions, legal).filter(isSmallBoard);
  const region = open.length === 1 ? open[0] : chosen;
  if (region) return { cell: [region[0] + x, region[1] + y] };
  /** @type {Cell} */
  const middle = [Math.floor(((x + 0.5) * width) / 3), Math.floor(((y + 0.5) * height) / 3)];
  return { region: open.find((candidate) => contains(candidate, middle)) };
}
