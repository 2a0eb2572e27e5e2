/** What is on a board, for those who cannot see it. */

import { contains, EMPTY, isAt, isLift, markOn, marksOf, placeName, sizeOf } from "./places.js";

/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {string} mark What the cell holds.
 * @param {{move?: Move, barred?: boolean, doubted?: boolean}} state `move` is the one that
 *   the cell stands for, and `barred` if this cell cannot be played while others can.
 */
export function cellInWords(scene, cell, mark, { move, barred, doubted }) {
  const taken = mark !== EMPTY;
  const stamp = scene.regions.find((region) => region[4] && contains(region, cell))?.[4];
  const parts = [
    taken ? mark : "empty",
    taken && looks(scene, cell),
    doubted && "not confirmed",
    !taken && barred && "not playable",
    move && isAt(move, cell) && !isAt(cell, scene.lifted) && offer(scene, move),
    stamp && `area marked ${stamp}`,
  ];
  return `${placeName(sizeOf(scene.rows), cell)}: ${parts.filter(Boolean).join(", ")}`;
}

/**
 * The whole board in a few sentences, one for each mark.
 * @param {Scene} scene
 */
export function boardInWords(scene) {
  const size = sizeOf(scene.rows);
  /** @type {Map<string, string[]>} */
  const places = new Map();
  for (const move of marksOf(scene)) {
    const place = [placeName(size, move), looks(scene, move)].filter(Boolean).join(", ");
    places.set(move[2], [...(places.get(move[2]) ?? []), place]);
  }
  const marks = [...places].map(([mark, cells]) => `${mark}: ${cells.join("; ")}.`);
  return `Board, ${size.width} by ${size.height}. ${marks.join(" ") || "Empty."}`;
}

/**
 * @param {Scene} scene
 * @param {Cell | Move} cell
 */
function looks({ lifted, faint = [] }, cell) {
  if (isAt(cell, lifted)) return "lifted";
  return faint.some((other) => isAt(other, cell)) ? "faint" : "";
}

/**
 * What can be done on a playable cell, where that is not plain from its being empty.
 * @param {Scene} scene
 * @param {Move} move
 */
function offer({ rows, lifted }, move) {
  if (lifted) return "the lifted mark can go here";
  if (isLift(rows, move)) return "can be lifted";
  return markOn(rows, move) === EMPTY ? "" : "can be chosen";
}
