// An engine in JavaScript: noughts arena 'exec:node examples/programs/lines.mjs' random
// It plays where its mark has the longest line, which is a fair guess in most variants.

import { createInterface } from "node:readline";

/** @typedef {[x: number, y: number, mark: string]} Move */
/** @typedef {{ rows: string[], legal: Move[] }} Question */

/**
 * The length of the longest line that the move would make.
 * @param {string[]} rows
 * @param {Move} move
 */
function longestLine(rows, [x, y, mark]) {
  /** @type {(dx: number, dy: number) => number} */
  const count = (dx, dy) => {
    let n = 0;
    while (rows[y + (n + 1) * dy]?.[x + (n + 1) * dx] === mark) n++;
    return n;
  };
  /** @type {(dx: number, dy: number) => number} */
  const line = (dx, dy) => count(dx, dy) + 1 + count(-dx, -dy);
  return Math.max(line(1, 0), line(0, 1), line(1, 1), line(1, -1));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { rows, legal } = /** @type {Question} */ (JSON.parse(line));
  const lengths = legal.map((move) => longestLine(rows, move));
  const longest = Math.max(...lengths);
  const move = legal[lengths.indexOf(longest)];
  console.log(JSON.stringify({ move, note: `a line of ${longest}` }));
}
