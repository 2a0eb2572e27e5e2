/** A move in words: what was played, lifted or slid, and what else that changed. */

import { isAt, mustPickAMark, placeName } from "../board/places.js";
import { moverOf } from "./movers.js";
import { isYou, ownMark, who } from "./words.js";

/** @import { Live } from "./situation.js" */

/** More cells than this are counted, because nobody can follow so long a list. */
const MOST_NAMED = 4;

/**
 * "Ada played centre. X at top left vanished."
 * @param {Live} telling
 * @param {number} index Of the move in the game's history.
 * @param {Effect | null | undefined} effect
 * @param {string} [played] How to name a move that places a mark, if not by its cell.
 */
export function moveInWords(telling, index, effect, played) {
  const { game, variant } = telling;
  const [move, seat] = [game.history[index], moverOf(game, index)];
  const [mark, place] = [move[2], placeName(variant, move)];
  /** @type {Partial<Record<string, string>>} */
  const deeds = {
    lift: `lifted ${mark} at ${place}`,
    slide: `moved from ${effect?.origin && placeName(variant, effect.origin)} to ${place}`,
    choose: `chose ${place}`,
  };
  const placed = played ?? `${ownMark(variant, seat) ? "" : `${mark} at `}${place}`;
  const deed = deeds[effect?.action ?? ""] ?? `played ${placed}`;
  return [`${who(telling, seat)} ${deed}.`, ...changes(variant, move, effect)].join(" ");
}

/**
 * What has happened to a game since `before`, for those who cannot see the board.
 * @param {Live} telling
 * @param {Game | undefined} before
 */
export function newsInWords(telling, before) {
  const { game, variant } = telling;
  const { history, effect } = game;
  if (game.game !== before?.game) return sentences(`${variant.title}.`, faintInWords(telling));
  if (history.length < before.history.length)
    return sentences("Move taken back.", faintInWords(telling));
  const last = history.length - 1;
  const added = [...history.keys()].slice(before.history.length);
  if (!added.length) return "";
  // Only the last move comes with its effect, and that of a slide covers the lift before it.
  const told = added.filter((index) => effect?.action !== "slide" || index !== last - 1);
  const moves = told.map((index) => moveInWords(telling, index, index === last ? effect : null));
  return sentences(...moves, faintInWords(telling));
}

/**
 * What the seat to move is to do, or "" if that is simply to take its turn on an empty cell.
 * @param {Live} telling
 */
export function taskInWords(telling) {
  const { game } = telling;
  const { status, history, turn, effect, mode } = game;
  if (status !== "playing") return "";
  const [name, you] = [who(telling, turn), isYou(telling, turn)];
  const isOurs = you || mode === "self";
  if (effect?.action === "lift") return isOurs ? "Now put the lifted mark down." : "";
  if (history.length > 0 && moverOf(game, history.length - 1) === turn)
    return `${name} ${you ? "move" : "moves"} again.`;
  return isOurs && mustPickAMark(game) ? "Choose a mark to move." : "";
}

/**
 * "top left, centre and top right", or nothing if there are too many to name.
 * @param {VariantInfo} variant
 * @param {(Cell | Move)[]} cells
 */
function placesInWords(variant, cells) {
  if (cells.length > MOST_NAMED) return "";
  const names = cells.map((cell) => placeName(variant, cell));
  const comma = names[0]?.includes(",") ? "; " : ", ";
  return [names.slice(0, -1).join(comma), names.at(-1)].filter(Boolean).join(" and ");
}

/** @param {Live} telling */
function faintInWords({ game, variant }) {
  const lifted = game.effect?.action === "lift" ? game.history.at(-1) : null;
  const cells = (game.faint ?? []).filter((cell) => !isAt(cell, lifted));
  if (!cells.length) return "";
  const places = placesInWords(variant, cells);
  if (cells.length === 1) return `The mark at ${places} is faint.`;
  return places ? `The marks at ${places} are faint.` : `${cells.length} marks are faint.`;
}

/**
 * One sentence for each kind of change that a move made besides its own.
 * @param {VariantInfo} variant
 * @param {Move} move
 * @param {Effect | null | undefined} effect
 */
function changes(variant, move, effect) {
  const { removed = [], added = [], action } = effect ?? {};
  const arrived = action === "choose" ? added : [...added, move];
  /** @type {Map<string, Move[]>} By what happened. */
  const kinds = new Map();
  /** @type {(mark: Move, what: string) => void} */
  const note = (mark, what) => {
    const key = JSON.stringify([mark[2], what]);
    kinds.set(key, [...(kinds.get(key) ?? []), mark]);
  };
  for (const old of removed) {
    const successor = arrived.find((mark) => isAt(mark, old));
    note(old, successor ? `became ${successor[2]}` : "vanished");
  }
  for (const mark of added) if (!removed.some((old) => isAt(old, mark))) note(mark, "appeared");
  return [...kinds].map(([key, marks]) => {
    const [[mark, what], places] = [JSON.parse(key), placesInWords(variant, marks)];
    return places ? `${mark} at ${places} ${what}.` : `${mark} on ${marks.length} cells ${what}.`;
  });
}

/** @param {string[]} parts */
function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}
