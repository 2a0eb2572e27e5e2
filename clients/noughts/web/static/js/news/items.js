/** What there is to tell a player about one of their games, worked out from its present state. */

import { hasMoved, movesThisTurn } from "../game/movers.js";
import { cause } from "../game/words.js";
import { isOnTheClock } from "../net/games.js";
import { nameInWords } from "../ui/names.js";

/** @import { Telling } from "../game/words.js" */
/** @import { Seen } from "./seen.js" */

/**
 * @typedef {object} Item
 * @property {Game} game
 * @property {"start" | "turn" | "clock" | "offer" | "result"} kind
 * @property {string} key The same in every tab, and new whenever there is something new to say.
 * @property {string} href
 * @property {string} title
 * @property {string} detail
 * @property {Player} about
 */

/** @typedef {Telling & {game: Game, me: number}} Mine */

/**
 * @param {Mine} telling
 * @param {Seen | undefined} seen Undefined once the result has been shown.
 * @returns {Item | null}
 */
export function itemOf(telling, seen) {
  const { game, variant, me } = telling;
  const opponent = game.seats[1 - me];
  if (!opponent) return null;
  const name = nameInWords(opponent);
  /** @type {(kind: Item["kind"], title: string, detail: string) => Item} */
  const item = (kind, title, detail) => {
    // A turn is told once, however many moves it has.
    const since = game.seq - (game.status === "playing" ? movesThisTurn(game) : 0);
    const key = `${game.game}:${kind === "offer" ? kind : since}`;
    return { game, kind, key, href: `/game/${game.game}`, title, detail, about: opponent };
  };

  if (game.status === "over") {
    // An entrant has many results, and the tournament's own page shows them.
    if (game.tournament) return null;
    const offered = game.rematch[1 - me] && !game.rematch[me] && !game.next;
    if (offered) return item("offer", "Rematch offer", outcome(telling, name));
    const why = cause(telling) || variant.title;
    return seen ? item("result", outcome(telling, name), why) : null;
  }

  if (game.status !== "playing") return null;
  const timed = isOnTheClock(game);
  const about = timed ? `On the clock against ${name}` : `${variant.title} with ${name}`;
  const unseen = seen !== undefined && seen.seq < game.seq;
  if (unseen && seen.stage !== "begun" && !hasMoved(game, me)) {
    return item("start", beginning(game, seen), about);
  }
  if (game.turn === me) return timed || unseen ? item("turn", "Your turn", about) : null;
  return timed ? item("clock", `${name} is to move`, about) : null;
}

/**
 * Lower comes first: a running clock, then someone who waits for an answer, then the rest.
 * @param {Item} item
 */
export function rank({ game, kind }) {
  if (isOnTheClock(game)) return 0;
  return kind === "offer" ? 1 : 2;
}

/**
 * @param {Game} game
 * @param {Seen} seen
 */
function beginning(game, { stage }) {
  if (game.tournament) return "Your game has begun";
  if (game.challenged) return "Challenge accepted";
  if (stage === "invited") return "Invite accepted";
  return game.rated && !game.score ? "Opponent found" : "Your game has begun";
}

/**
 * @param {Mine} telling
 * @param {string} name The opponent's.
 */
function outcome({ game, me }, name) {
  const { winner = null, reason } = game.outcome ?? {};
  if (reason === "aborted") return `Called off: your game with ${name}`;
  if (winner === null) return `You drew with ${name}`;
  return winner === me ? `You beat ${name}` : `You lost to ${name}`;
}
