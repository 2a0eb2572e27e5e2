/** Takes an entrant to each of their games, and back to the tournament afterwards. */

import { isBegun } from "../game/kept.js";
import { isPractice, seatOf } from "../net/games.js";
import { sitePath } from "../prefix.js";
import { tournamentAddress } from "./address.js";

/** @import { Services, Visit } from "../router.js" */

/** How long a final position stays if no game follows. It outlasts the usual rest between games. */
const RETURN_MS = 5000;
/** How long it stays once the next game has begun, while the opponent's clock runs. */
const LINGER_MS = 2000;
/** While your own clock runs, it stays for no more than this, or this share of that clock. */
const OWN_TIME = { ms: 700, share: 0.02 };
/** How long the new board ignores presses, which were aimed at the page before it. */
const ARRIVING_MS = 600;

/**
 * Your tournament game in which you have yet to move. Once you have, you know of it.
 * @param {Services} services
 */
export function unopenedGames({ server, games }) {
  return games.mine().filter((game) => game.tournament && !isBegun(game, server.player));
}

/** A whole room is looking at this page, so it is never taken anywhere. */
export function isProjecting() {
  return /^\/tournament\/.+\/projector\/*$/i.test(sitePath());
}

/**
 * Only a tab that is in sight moves, and only once for each game, so that you can leave one.
 * @param {Services} services
 * @param {Visit["go"]} go
 * @returns {() => void} To call when the address changes.
 */
export function startEscort(services, go) {
  const { server, games } = services;
  /** @type {Set<string>} */
  const opened = new Set();
  /** @type {{game: string, ended: number | null} | null} The game on screen, if it was seen live. */
  let attended = null;
  let timer = 0;

  /** @param {number} ms */
  function checkIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(check, ms);
  }

  /** @param {Game | undefined} here */
  function attend(here) {
    if (attended && sitePath() !== `/game/${attended.game}`) attended = null;
    if (here && here.status !== "over") {
      opened.add(here.game);
      attended = { game: here.game, ended: null };
    } else if (here && attended && !document.hidden) attended.ended ??= performance.now();
  }

  function check() {
    const here = games.seated().find(({ game }) => sitePath() === `/game/${game}`);
    attend(here);
    if (document.hidden || !server.online || isProjecting()) return;
    if (here?.status === "playing" && (here.clock || !isPractice(here))) return;
    const next = unopenedGames(services).findLast(({ game }) => !opened.has(game));
    const ended = attended?.ended ?? Number.NEGATIVE_INFINITY;
    const finished = attended?.ended ? here?.tournament : null;
    if (!next && !finished) return;

    const stay = next ? Math.min(ended + LINGER_MS, latestArrival(next, server.player)) : null;
    const wait = (stay ?? ended + RETURN_MS) - performance.now();
    if (wait > 0) return checkIn(wait);
    if (next) {
      opened.add(next.game);
      if (here?.status !== "over") ignorePresses(here !== undefined);
      go(`/game/${next.game}`, Boolean(finished));
    } else if (finished) go(tournamentAddress(finished), true);
  }

  // In a task of its own, so that the view on screen has dealt with the event first.
  const soon = () => checkIn(0);
  server.on("game", (game) => seatOf(game, server.player) !== null && soon());
  server.on("online", soon);
  document.addEventListener("visibilitychange", soon);
  soon();
  return soon;
}

/**
 * When a game must be on screen, as a time of `performance.now()`.
 * @param {Game} game
 * @param {Player} player
 */
function latestArrival(game, player) {
  const seat = seatOf(game, player);
  if (!game.clock || game.turn !== seat) return Infinity;
  return game.received + Math.min(OWN_TIME.ms, game.clock.remaining[seat] * 1000 * OWN_TIME.share);
}

/** @param {boolean} keysToo Whether keys were playing moves on the page that is being left. */
export function ignorePresses(keysToo) {
  const signal = AbortSignal.timeout(ARRIVING_MS);
  document.body.classList.add("arriving");
  signal.addEventListener("abort", () => document.body.classList.remove("arriving"));
  if (keysToo)
    addEventListener("keydown", (key) => key.stopPropagation(), { capture: true, signal });
}
