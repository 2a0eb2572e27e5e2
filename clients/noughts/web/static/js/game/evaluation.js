/** Who stands better in a position: a `value` where that is proved, and otherwise an `estimate`. */

import { plural } from "../ui/format.js";
import { isYou, who } from "./words.js";

/** @import { Telling } from "./words.js" */
/**
 * @typedef {Pick<Step, "value" | "estimate"> & {final?: boolean}} Evaluation `final` if the rules
 *   have ended the game. A draw that could go on for ever has 0 `moves` too.
 */

/** An estimate nearer to 0 than `AHEAD` favours nobody. */
const AHEAD = 0.2;
const FAR_AHEAD = 0.6;
/** How far the surest estimate leans, so that it never looks like a proved win. */
const ESTIMATE_REACH = 0.8;

/** @param {Evaluation} evaluation */
export function isKnown({ value, estimate }) {
  return Boolean(value) || typeof estimate === "number";
}

/**
 * How far to lean a bar or a graph: from -1, a proved win for seat 1, to 1, for seat 0.
 * @param {Evaluation} evaluation
 */
export function lean({ value, estimate }) {
  if (value) return value.winner === null ? 0 : 1 - 2 * value.winner;
  return Math.max(-1, Math.min(1, estimate ?? 0)) * ESTIMATE_REACH;
}

/**
 * The seat that wins or is probably ahead, if there is one.
 * @param {Evaluation} evaluation
 */
export function leader({ value, estimate }) {
  if (value) return value.winner;
  return estimate && Math.abs(estimate) >= AHEAD ? Number(estimate < 0) : null;
}

/**
 * An evaluation in words, with no full stop.
 * @param {Telling} telling
 * @param {Evaluation} evaluation
 * @param {boolean} exact Whether a value's `moves` is known to be exact. If not, it is a limit.
 */
export function forecast(telling, evaluation, exact) {
  const { value, estimate, final } = evaluation;
  const seat = leader(evaluation);
  if (seat === null) return !value ? "Probably about level" : final ? "Drawn" : "A draw";
  const [name, you] = [who(telling, seat), isYou(telling, seat)];
  if (!value) {
    const far = Math.abs(estimate ?? 0) >= FAR_AHEAD;
    return `${name} ${you ? "are" : "is"} probably ${far ? "far ahead" : "ahead"}`;
  }
  if (!value.moves) return `${name} ${you ? "have" : "has"} won`;
  const limit = exact || value.moves === 1 ? "in" : "within";
  return `${name} ${you ? "win" : "wins"} ${limit} ${plural(value.moves, "move")}`;
}
