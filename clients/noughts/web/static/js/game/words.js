/** A game in words. `me` is the reader's seat, or null for a watcher. */

import { cellsOf, contains, EMPTY } from "../board/places.js";
import { isPractice } from "../net/games.js";
import { plural } from "../ui/format.js";
import { nameInWords } from "../ui/names.js";
import { hasMoved, haveBothMoved, moverOf } from "./movers.js";

/** @typedef {{game: Listed, variant: VariantInfo, me: number | null}} Telling */
/** @import { Live } from "./situation.js" */

/** @type {Partial<Record<string, string>>} */
const DRAWS = { repetition: "Draw by repetition.", length: "Draw by move limit." };

/**
 * The mark that tells a seat from the other, or null where they share or choose their marks.
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function ownMark({ marks }, seat) {
  const distinct = marks.every((mark) => [...mark].length === 1) && marks[0] !== marks[1];
  return distinct ? marks[seat] : null;
}

/**
 * "1st (X)", or just "1st".
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function sideName(variant, seat) {
  const mark = ownMark(variant, seat);
  return `${["1st", "2nd"][seat]}${mark ? ` (${mark})` : ""}`;
}

/**
 * What to call a seat on one screen.
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function sharedName(variant, seat) {
  return ownMark(variant, seat) ?? `Player ${seat + 1}`;
}

/**
 * @param {Telling} telling
 * @param {number} seat
 */
export function isYou({ game, me }, seat) {
  return seat === me && game.mode !== "self";
}

/**
 * The subject of a sentence about a seat.
 * @param {Telling} telling
 * @param {number} seat
 */
export function who(telling, seat) {
  const { game, variant, me } = telling;
  if (game.mode === "self") return sharedName(variant, seat);
  if (isYou(telling, seat)) return "You";
  if (me !== null && isPractice(game)) return "The computer";
  // The plates label a guest, so a sentence beside them does so only to tell two players apart.
  const [player, other] = [game.seats[seat], game.seats[1 - seat]];
  if (!player || !other || player.name !== other.name) return `${player?.name}`;
  const name = nameInWords(player);
  return name === nameInWords(other) ? `${name}, ${sideName(variant, seat)},` : name;
}

/**
 * `who`, for the middle of a sentence.
 * @param {Telling} telling
 * @param {number} seat
 */
export function whoWithin(telling, seat) {
  const { game, me } = telling;
  const unnamed = me !== null && game.mode !== "self" && (seat === me || isPractice(game));
  return unnamed ? who(telling, seat).toLowerCase() : who(telling, seat);
}

/**
 * Whose turn it is, or the result.
 * @param {Telling} telling
 * @param {number} turn
 */
export function headline(telling, turn) {
  const { game, me } = telling;
  if (game.status === "waiting") {
    if (game.challenged) return `Waiting for ${game.challenged.name}.`;
    const free = game.seats.includes(null);
    if (me === null) return free ? "Waiting for a player." : "Waiting to start.";
    return `Waiting for ${free ? "a friend" : game.seats[1 - me]?.name}.`;
  }
  if (game.status === "over") return result(telling);
  if (game.status !== "playing") return `Status: ${game.status}.`;
  if (isYou(telling, turn)) return "Your turn.";
  return `${who(telling, turn)}'s turn.`;
}

/** @param {Telling} telling */
export function result(telling) {
  const { winner = null, reason, draw } = telling.game.outcome ?? {};
  if (reason === "aborted") return "Game called off.";
  if (winner === null) return DRAWS[draw ?? ""] ?? "It's a draw.";
  return isYou(telling, winner) ? "You win!" : `${who(telling, winner)} wins.`;
}

/**
 * Why the game ended, where the result does not say it all.
 * @param {Live} telling
 */
export function cause(telling) {
  const { outcome } = telling.game;
  if (!outcome) return "";
  if (outcome.reason === "aborted") return calledOff(telling.game);
  if (outcome.reason === "rules") return byTheRules(telling, outcome);
  if (outcome.winner === null) return "";
  const loser = who(telling, 1 - outcome.winner);
  const unmoved = !hasMoved(telling.game, 1 - outcome.winner);
  if (telling.game.tournament && unmoved && outcome.reason === "timeout") {
    return `${loser} made no first move in time, and forfeited the game.`;
  }
  /** @type {Partial<Record<string, string>>} */
  const causes = {
    resigned: `${loser} resigned.`,
    timeout: `${loser} ran out of time.`,
    abandoned: `${loser} left the game.`,
    engine_failed: `${loser} failed to make a move.`,
  };
  return causes[outcome.reason] ?? "";
}

/** @param {Game} game */
function calledOff(game) {
  const ending = game.rated ? "so it is not rated" : "so it does not count";
  if (game.challenged && game.seats.includes(null)) return "The challenge was not accepted.";
  if (game.seats.includes(null)) return "The invite was cancelled, or it expired unused.";
  if (isPractice(game)) return `It was discarded or could not go on, ${ending}.`;
  return `${haveBothMoved(game) ? "It could not go on" : "It ended before both had moved"}, ${ending}.`;
}

/**
 * @param {Live} telling
 * @param {Outcome} outcome
 */
function byTheRules(telling, { winner, lines, draw }) {
  const { regions, rows, history } = telling.game;
  if (draw === "repetition") return "The same position occurred for the third time.";
  if (draw === "length") return `The limit of ${plural(history.length, "move")} was reached.`;
  const cells = cellsOf(rows);
  if (winner === null) {
    const isOpen = (/** @type {Region} */ region) =>
      !region[4] &&
      cells.some((row, y) => row.some((mark, x) => mark === EMPTY && contains(region, [x, y])));
    const spent = regions.length > 0 && !lines.length && !regions.some(isOpen);
    return spent ? "Every small board is won or full, and nobody has a line of them." : "";
  }
  if (!lines.length) return "";
  const mover = moverOf(telling.game, history.length - 1);
  const won = new Set(lines[0].map((cell) => regions.find((r) => r[4] && contains(r, cell))));
  const ofBoards = won.size === lines[0].length && !won.has(undefined);
  const line = ofBoards ? `a line of ${won.size} small boards` : "a line";
  return `${who(telling, mover)} completed ${line}${winner === mover ? "" : ", which loses"}.`;
}

/**
 * Why the computer has not started to think.
 * @param {Telling} telling
 * @param {number} ahead How many others wait before this game.
 */
export function queued({ me }, ahead) {
  if (!ahead) return `The computer is busy. ${me === null ? "This" : "Your"} game is next.`;
  const others = `${plural(ahead, "game")} ${ahead === 1 ? "is" : "are"}`;
  return `The computer is busy. ${others} ahead of ${me === null ? "this one" : "yours"}.`;
}

/** @param {Listed} game */
export function occasion(game) {
  /** @type {Partial<Record<string, string>>} */
  const kinds = {
    friend: "Friendly",
    engine: "vs computer",
    self: "2 players",
    match: "Rated",
    exhibition: "Exhibition",
  };
  if (game.tournament) return game.rated ? "Rated tournament" : "Tournament";
  if (game.rated && game.mode === "engine") return "Rated";
  return kinds[game.mode] ?? (game.rated ? "Rated" : "Unrated");
}
