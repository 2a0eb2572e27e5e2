/** A thumbnail for a variant: its grid with a few of its marks. A decoration, not a real game. */

import { still } from "./picture.js";
import { EMPTY } from "./places.js";

/** More cells than this to a side would be a blur, so a larger board shows only a part. */
const MOST = 9;

/** @param {VariantInfo} variant */
export function sketch({ name, falls, marks, ...size }) {
  const [width, height] = [size.width, size.height].map((side) => (side > MOST ? MOST - 1 : side));
  const cells = Array.from({ length: height }, () => Array(width).fill(EMPTY));
  // Seeded by the name, so that each variant has its own picture and keeps it.
  let seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 7);
  const roll = (/** @type {number} */ sides) => {
    seed = (seed * 16807 + 1) % 2147483647;
    return Math.floor(seed / 7) % sides;
  };
  const count = marks[0] === marks[1] ? 2 + marks[0].length : 4;
  const wanted = Math.max(count, Math.round((width * height) / 4) * Number(width > 4));
  for (let placed = 0, tries = 0; placed < wanted && tries < 500; tries++) {
    const x = roll(width);
    const y = falls ? cells.findLastIndex((row) => row[x] === EMPTY) : roll(height);
    const choices = [...marks[placed % 2]];
    if (cells[y]?.[x] !== EMPTY || !choices.length) continue;
    cells[y][x] = choices[placed++ % choices.length];
  }
  return still({ rows: cells.map((row) => row.join("")), regions: [] });
}
