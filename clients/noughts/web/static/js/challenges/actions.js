/** Sending a challenge, answering one, and going to its game. */

import { withRoom } from "../game/kept.js";
import { isOnTheClock, isPractice, seatOf } from "../net/games.js";
import { Refusal } from "../net/socket.js";
import { isOnScreen } from "../news/tracking.js";
import { follow } from "../news/tray.js";
import { ignorePresses, isProjecting } from "../tournament/escort.js";
import { nameInWords } from "../ui/names.js";
import { askFirst } from "../ui/question.js";

/** @import { Page, Services } from "../router.js" */
/** @import { Challenge } from "./challenges.js" */

/**
 * Sends a challenge and opens its game, where the answer is waited for.
 * @param {Page} page
 * @param {Omit<CreateCommand, "type">} fields
 */
export async function send(page, fields) {
  requireConnection(page);
  page.go(`/game/${await withRoom(page, () => page.challenges.send(fields))}`);
}

/**
 * Accepts and opens the game. If that could cost you another game, it asks first.
 * @param {Services} services
 * @param {Challenge} challenge
 */
export async function accept(services, challenge) {
  const { server, games, challenges } = services;
  const { game, invite, challenger } = challenge;
  const open = new AbortController();
  const { signal } = open;
  challenges.onChange((changed) => changed.game === game && open.abort(), signal);
  // The question must not cover a game that begins meanwhile.
  const known = games.mine().filter(isOnTheClock).length;
  server.on("game", () => games.mine().filter(isOnTheClock).length > known && open.abort(), signal);
  try {
    const text = riskInWords(services);
    const title = `Accept the challenge from ${nameInWords(challenger)}?`;
    const question = { title, text, yes: "Accept anyway", no: "Not now", danger: true, signal };
    if (text && !(await askFirst(question))) return;
    requireConnection(services);
    await withRoom({ ...services, signal }, () => server.ask("join", { invite }));
    follow(`/game/${game}`);
  } finally {
    open.abort();
  }
}

/**
 * @param {Services} services
 * @param {Challenge} challenge
 */
export async function decline(services, { game }) {
  requireConnection(services);
  await services.server.ask("decline", { game });
}

/**
 * @param {Services} services
 * @param {{game: string}} challenge
 */
export async function withdraw(services, { game }) {
  requireConnection(services);
  await services.server.ask("abort", { game });
}

/**
 * Opens the game of each challenge of yours that is accepted, in the tab that sent it and in the one
 * that is in use. A player who is in another game stays there, and gets a notice.
 * @param {Services} services
 */
export function followAccepted({ challenges, games }) {
  challenges.onChange((challenge) => {
    if (challenge.status !== "accepted" || !challenges.isOwn(challenge)) return;
    const playing = games
      .mine()
      .filter(({ game, status }) => status === "playing" && game !== challenge.game)
      .some((game) => isOnScreen(game.game) && (!isPractice(game) || isOnTheClock(game)));
    if (playing || !(challenges.wasSentHere(challenge) || document.hasFocus())) return;
    if (isOnScreen(challenge.game) || isProjecting()) return;
    ignorePresses(true);
    follow(`/game/${challenge.game}`);
  });
}

/**
 * What you could lose by starting another game now, or "".
 * @param {Services} services
 */
function riskInWords({ server, games, entries }) {
  const game = games.mine().find(isOnTheClock);
  if (game) {
    const opponent = game.seats[1 - (seatOf(game, server.player) ?? 0)]?.name;
    return `Your game against ${opponent} is on the clock. It goes on, and you may lose it on time.`;
  }
  const entry = entries
    .all()
    .find(({ status, standing }) => status === "playing" && standing.state === "active");
  return entry ? `You are playing in ${entry.name}, and may miss or forfeit games there.` : "";
}

/**
 * A command would wait for the connection, and take effect long after the click.
 * @param {Services} services
 */
function requireConnection({ server }) {
  if (server.online) return;
  throw new Refusal({ code: "offline", message: "You are not connected. Try again in a moment." });
}
