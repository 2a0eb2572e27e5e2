/** Starting games against the computer and on one screen. A player has one of these at a time. */

import { isPractice, seatOf } from "../net/games.js";
import { recall, remember } from "../saved.js";

/** @import { Services } from "../router.js" */
/** @typedef {{opponent: "engine" | "self", variant: string, engine?: string, seat: number}} Setup */

/**
 * Fills in what was not asked for from the last choices.
 * @param {Services["catalog"]} catalog
 * @param {Partial<Setup> & Pick<Setup, "opponent">} wanted
 * @returns {Setup}
 */
export function completeSetup(catalog, { opponent, ...wanted }) {
  const variant = wanted.variant ?? catalog.usualVariant().name;
  if (opponent === "self") return { opponent, variant, seat: 0 };
  const engine = wanted.engine ?? catalog.usualLevel(variant)?.name;
  return { opponent, variant, engine, seat: wanted.seat ?? Number(recall("seat") === "1") };
}

/**
 * @param {Game} game
 * @param {Player} player
 * @returns {Setup}
 */
export function setupOf(game, player) {
  const { variant } = game;
  if (game.mode === "self") return { opponent: "self", variant, seat: 0 };
  const seat = seatOf(game, player) ?? 0;
  const engine = game.seats[1 - seat]?.id.replace(/^engine:/, "");
  return { opponent: "engine", variant, engine, seat };
}

/**
 * The same set-up, with the usual choice in place of a plugin that the server no longer has.
 * @param {Services["catalog"]} catalog
 * @param {Setup} setup
 */
export function playableSetup(catalog, setup) {
  const variant = catalog.variants.find(({ name }) => name === setup.variant)?.name;
  const engine = catalog.levels(setup.variant).find(({ name }) => name === setup.engine)?.name;
  return completeSetup(catalog, { ...setup, variant, engine });
}

/**
 * Starts a game and then calls off the earlier ones, so that a refusal costs no game.
 * @param {Services} services
 * @param {Setup} setup
 * @param {() => void} [leaving] Called once the new game exists, before the old ones end.
 */
export async function startPractice({ server, games }, setup, leaving) {
  const { game } = await server.ask("create", setup);
  leaving?.();
  const old = games.mine().filter((other) => isPractice(other) && other.game !== game);
  // One that has just ended by itself is refused, which is as good.
  await Promise.allSettled(old.map((other) => server.ask("abort", { game: other.game })));
  remember("variant", setup.variant);
  if (setup.engine) {
    remember("engine", setup.engine);
    remember("seat", `${setup.seat}`);
  }
  return game;
}

/**
 * The unfinished game with this set-up, or else a new one.
 * @param {Services} services
 * @param {Setup} setup
 */
export async function resumePractice(services, setup) {
  const same = (/** @type {Game} */ game) =>
    isPractice(game) &&
    JSON.stringify(setupOf(game, services.server.player)) === JSON.stringify(setup);
  return services.games.mine().find(same)?.game ?? startPractice(services, setup);
}
