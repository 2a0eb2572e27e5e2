/** The line under a game's headline: countdowns, waiting, and why a game was called off. */

import { taskInWords } from "./move-words.js";
import { haveBothMoved } from "./movers.js";
import { cause, ownMark, who } from "./words.js";

/** @typedef {import("./words.js").Telling & {game: Game}} Live */

/** A game that ends this close to one of its deadlines was ended by it. */
const NEAR_SECONDS = 1;

/**
 * Seconds since this state arrived.
 * @param {Game} game
 */
export function age(game) {
  return (performance.now() - game.received) / 1000;
}

/**
 * Seconds on a seat's clock now.
 * @param {Game} game
 * @param {number} seat
 */
export function timeLeft(game, seat) {
  if (!game.clock) return Infinity;
  return game.clock.remaining[seat] - (game.clock.running === seat ? age(game) : 0);
}

/**
 * Seconds until a seat must have made its first move.
 * @param {Game} game
 * @param {number} seat
 */
function firstMoveLeft(game, seat) {
  const limit = game.clock?.running === seat ? game.clock.first_move : null;
  return typeof limit === "number" ? limit - age(game) : Infinity;
}

/**
 * What will happen soon unless somebody acts, or "".
 * @param {Live} telling
 */
export function countdown(telling) {
  const { game, variant, me } = telling;
  if (game.status !== "playing") return "";
  /** @type {(seat: number, limit?: number) => string} */
  const within = (seat, limit = Infinity) => {
    const least = Math.min(limit, timeLeft(game, seat), firstMoveLeft(game, seat));
    return `${Math.max(0, Math.floor(least))} s`;
  };
  const { turn } = game;
  const first = firstMoveLeft(game, turn) < Infinity;
  const you = me === null ? "" : `You are ${ownMark(variant, me) ?? `player ${me + 1}`}. `;
  if (first && turn === me) {
    const otherwise = game.tournament ? "you forfeit the game" : "the game is called off";
    return `${you}Make your first move within ${within(turn)}, or ${otherwise}.`;
  }
  for (const [seat, player] of game.seats.entries()) {
    if (seat === me || typeof player?.away !== "number") continue;
    return `${player.name} has left, and has ${within(seat, player.away - age(game))} to come back.`;
  }
  return first ? `${you}${who(telling, turn)} has ${within(turn)} to make a first move.` : "";
}

/**
 * What there is to say when nothing is urgent.
 * @param {Live} telling
 */
export function situation(telling) {
  const { game, variant } = telling;
  if (game.status === "waiting") return waiting(telling);
  if (game.tournament && game.counted === false) {
    return "A player was removed from the tournament, which ended this game. It is not rated.";
  }
  const continued = game.counted === false && game.outcome?.reason !== "aborted";
  const uncounted = continued ? "This game is not counted, because it went on after its end." : "";
  if (game.status !== "over") return taskInWords(telling) || uncounted || variant.description;
  return `${cause(telling)} ${uncounted}`.trim();
}

/** @param {Live} telling */
function waiting({ game, me }) {
  const host = game.seats.find(Boolean)?.name;
  if (game.challenged)
    return `${me === null ? host : "You"} sent a challenge, which is still open.`;
  if (game.seats.includes(null)) {
    return me === null
      ? `This address is only for watching. To play, ask ${host} for the invite link or code.`
      : "Send the invite link, not this page's address: nobody can join by that.";
  }
  if (me === null) return "Both seats are taken. The game starts when both players are here.";
  return `${game.seats[1 - me]?.name} is not here yet. No clock runs until you are both here.`;
}

/**
 * Why a game between two players has just been called off, or "" if it has not. The event gives no
 * reason, so this looks at which deadline of the state before has come.
 * @param {Live} telling
 * @param {Game} before
 */
export function whyCalledOff(telling, before) {
  const { game } = telling;
  if (game.outcome?.reason !== "aborted" || !game.clock || game.seats.includes(null)) return "";
  if (before.status === "waiting") return "It was called off before both players were here.";
  const ending = game.rated ? "so it is not rated" : "so it does not count";
  const gone = before.seats.findIndex(
    (seat) => typeof seat?.away === "number" && seat.away - age(before) < NEAR_SECONDS,
  );
  if (gone >= 0) return `${who(telling, gone)} left before both had moved, ${ending}.`;
  const { turn } = before;
  if (Math.min(timeLeft(before, turn), firstMoveLeft(before, turn)) < NEAR_SECONDS) {
    return `${who(telling, turn)} made no first move in time, ${ending}.`;
  }
  return haveBothMoved(game) ? "" : `A player resigned before both had moved, ${ending}.`;
}
