/** The games that `cli/_arena_page_games.py` packed into the page. */

import { byId } from "../static/js/ui/dom.js";

/** @typedef {[x: number, y: number, width: number, height: number, mark: string | null]} Region */
/** @typedef {[action: string, origin: [x: number, y: number] | null]} Effect */
/**
 * @typedef {object} Details
 * @property {string[]} start
 * @property {[x: number, y: number, mark: string][]} moves
 * @property {number[]} movers The seat that made each move. Empty if they took turns.
 * @property {Record<number, [rows: string[], effect: Effect] | undefined>} changes By ply, where a
 *   move did more than fill its cell.
 * @property {Record<number, [x: number, y: number][] | undefined>} faint By ply.
 * @property {number} opening How many of the moves were given.
 * @property {[ply: number, regions: Region[]][]} regions From that ply on.
 * @property {[x: number, y: number][][]} lines
 * @property {([text: string, value: number | null] | null)[]} notes
 * @property {(number | null)[]} times
 * @property {[message: string, ask: string | null] | null} failure
 */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} number
 * @property {number} stored Its place in the packs.
 * @property {number[]} seats Indexes into `ENGINES`.
 * @property {number | null} winner A seat.
 * @property {string} reason
 * @property {number} length
 * @property {string | null} draw Why it was called a draw, if it was.
 * @property {number} turn The seat that was to move at the end.
 */

/**
 * @type {{engines: string[], ranking: number[], packs: string[], packSize: number,
 *   list: [number, number, number, number | null, string, number, string | null, number][]}}
 */
const DATA = JSON.parse(byId("data").textContent ?? "");

export const ENGINES = DATA.engines;
export const RANKING = DATA.ranking;

/** @type {Game[]} */
export const GAMES = DATA.list
  .map(([number, first, second, winner, reason, length, draw, turn], stored) => {
    return {
      id: `arena-${number}`,
      number,
      stored,
      seats: [first, second],
      winner,
      reason,
      length,
      draw,
      turn,
    };
  })
  .sort((a, b) => a.number - b.number);

/**
 * @param {Game} game
 * @returns {Promise<Details>}
 */
export async function unpack(game) {
  const packed = atob(DATA.packs[Math.floor(game.stored / DATA.packSize)]);
  const bytes = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]).stream();
  const pack = await new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).json();
  return pack[game.stored % DATA.packSize];
}

/** @param {Game} game */
export function resultOf({ seats, winner, reason, draw }) {
  if (reason === "aborted") return "Not counted";
  if (winner === null) return draw ? `Draw by ${draw}` : "Draw";
  const failed = reason === "engine_failed" ? `: ${ENGINES[seats[1 - winner]]} failed` : "";
  return `${ENGINES[seats[winner]]} won${failed}`;
}
