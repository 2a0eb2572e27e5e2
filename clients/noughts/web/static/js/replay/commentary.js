/** A finished game in words: each move, how it ended, and how its value changed. */

import { isLift, placeName } from "../board/places.js";
import { isKnown, leader } from "../game/evaluation.js";
import { moveInWords } from "../game/move-words.js";
import { moverOf } from "../game/movers.js";
import { cause, isYou, ownMark, whoWithin } from "../game/words.js";

/** @import { Evaluation } from "../game/evaluation.js" */
/** @import { Live } from "../game/situation.js" */
/** @import { Telling } from "../game/words.js" */
/** @typedef {Replies["analysis"]} Analysis */

/** @type {Partial<Record<string, [proved: string, estimated: string]>>} */
const LABELS = {
  best: ["Best", "Looks best"],
  good: ["Good", "Looks good"],
  mistake: ["Mistake", "Likely mistake"],
};
const LOSING_LABELS = ["Losing move", "Likely losing move"];
/** More stretches or mistakes than this are too many to listen to. The list of moves has them all. */
const MOST_TOLD = 8;

/**
 * Whether the verdict on move `n` is proved, which needs the value before it and after it.
 * @param {Step[]} steps
 * @param {number} n
 */
export function isProved(steps, n) {
  return Boolean(steps[n].value && steps[n - 1]?.value);
}

/**
 * The numbers of the moves that were mistakes.
 * @param {Analysis} analysis
 */
export function mistakes({ steps, losing_move: losing }) {
  return steps.flatMap(({ verdict }, n) => (verdict === "mistake" || n === losing ? [n] : []));
}

/**
 * What to play instead of move `n`, if that was a mistake. Another cell is easier to see than
 * another mark on the same cell.
 * @param {Analysis} analysis
 * @param {number} n
 */
export function betterMove(analysis, n) {
  const { move, best } = analysis.steps[n];
  if (!move || !mistakes(analysis).includes(n)) return undefined;
  const elsewhere = best.find(([x, y]) => x !== move[0] || y !== move[1]);
  return elsewhere ?? best.find(([, , mark]) => mark !== move[2]);
}

/**
 * A move in a few words.
 * @param {VariantInfo} variant
 * @param {Move} move
 * @param {Effect | null} [effect]
 */
export function moveName(variant, move, effect) {
  if (effect?.action === "lift") return `lifts ${placeName(variant, move)}`;
  if (effect?.action === "slide") return `to ${placeName(variant, move)}`;
  return variant.falls ? `column ${move[0] + 1}` : placeName(variant, move);
}

/**
 * The verdict on move `n` in a word or two.
 * @param {Analysis} analysis
 * @param {number} n
 */
export function verdictLabel({ steps, losing_move: losing }, n) {
  const labels = n === losing ? LOSING_LABELS : LABELS[steps[n].verdict ?? ""];
  return labels?.[isProved(steps, n) ? 0 : 1] ?? "";
}

/**
 * Move `n`, with what was wrong with it.
 * @param {Live} telling
 * @param {Analysis} analysis
 * @param {number} n
 */
export function comment(telling, analysis, n) {
  const { variant } = telling;
  const { move, effect } = analysis.steps[n];
  if (!move) return "The starting position.";
  const placed = (/** @type {Move} */ what) =>
    `${what[2]} ${variant.falls ? "in" : "at"} ${moveName(variant, what)}`;
  const seat = moverOf(telling.game, n - 1);
  const place = ownMark(variant, seat) ? moveName(variant, move) : placed(move);
  const played = moveInWords(telling, n - 1, effect, place);
  if (!mistakes(analysis).includes(n)) return played;
  const [lost, better] = [n === analysis.losing_move, betterMove(analysis, n)];
  const moving = better && isLift(analysis.steps[n - 1].rows, better);
  const instead = better && `${moving ? "moving the " : ""}${placed(better)}`;
  if (isProved(analysis.steps, n)) {
    const doomed = analysis.steps[n - 1].value?.winner === 1 - seat;
    const blame = lost ? "This lost the game." : "A mistake.";
    const verdict = doomed ? "This made a lost game end sooner." : blame;
    return `${played} ${verdict}${instead ? ` Better: ${instead}.` : ""}`;
  }
  const verdict = lost ? "This probably lost the game." : "Probably a mistake.";
  return `${played} ${verdict}${instead ? ` ${instead.replace(/^moving/, "Moving")} looks better.` : ""}`;
}

/**
 * Why the game ended and, if it was not played out, how it stood then.
 * @param {Live} telling
 * @param {Step[]} steps
 */
export function ending(telling, steps) {
  const { outcome } = telling.game;
  const last = steps[steps.length - 1];
  const why = cause(telling);
  if (!outcome || outcome.reason === "rules" || !isKnown(last)) return why;
  const stood = standing(telling, last);
  if (!why || outcome.winner === null) return `${why} Play stopped ${stood}.`.trim();
  return `${why.slice(0, -1)}, ${stood}.`;
}

/**
 * @param {Telling} telling
 * @param {Evaluation} evaluation
 */
function standing(telling, evaluation) {
  const seat = leader(evaluation);
  if (seat === null) return evaluation.value ? "in a drawn position" : "when the game looked level";
  const name = whoWithin(telling, seat);
  if (evaluation.value) return `in a position that ${name} would have won`;
  return `when ${name} ${isYou(telling, seat) ? "were" : "was"} probably ahead`;
}

/**
 * The graph, for those who cannot see it.
 * @param {Telling} telling
 * @param {Analysis} analysis
 */
export function course(telling, analysis) {
  /** @type {{from: number, words: string}[]} */
  const stretches = [];
  for (const [from, step] of analysis.steps.entries()) {
    const seat = leader(step);
    const name = seat === null ? "" : whoWithin(telling, seat);
    const proved = name ? `a proved win for ${name}` : "a proved draw";
    const estimated = name ? `probably better for ${name}` : "probably about level";
    const words = step.value ? proved : estimated;
    if (isKnown(step) && words !== stretches.at(-1)?.words) stretches.push({ from, words });
  }
  const told = stretches
    .slice(-MOST_TOLD)
    .map(({ from, words }) => `From ${from ? `move ${from}` : "the start"}, ${words}.`);
  if (stretches.length > MOST_TOLD) told.unshift("At first the lead changes often.");
  return [...told, ...mistakesInWords(analysis)].join(" ");
}

/** @param {Analysis} analysis */
function mistakesInWords(analysis) {
  const all = mistakes(analysis);
  const tell = (/** @type {number} */ n) =>
    `Move ${n}: ${verdictLabel(analysis, n).toLowerCase()}.`;
  if (!all.length) return ["No mistake was found."];
  if (all.length <= MOST_TOLD) return all.map(tell);
  const losing = all.filter((n) => n === analysis.losing_move);
  return [`${all.length} moves are marked as mistakes.`, ...losing.map(tell)];
}
