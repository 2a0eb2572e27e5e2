/** Starting games against the computer and on one screen. */

import { isPractice, seatOf } from "../net/games.js";
import { recall, remember } from "../saved.js";
import { dropUntouched, withRoom } from "./kept.js";

/** @import { Page, Services } from "../router.js" */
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
 * Gives the id of a game with this set-up. Other games that the player has begun are kept.
 * @param {Page} page
 * @param {Setup} setup
 * @param {object} [options]
 * @param {boolean} [options.fresh] Start a game even if there is an unfinished one to return to.
 * @param {() => void} [options.leaving] Called once the game exists, before untouched ones end.
 */
export async function openPractice(page, setup, { fresh = false, leaving } = {}) {
  const { server, games } = page;
  const same = (/** @type {Game} */ game) =>
    isPractice(game) && JSON.stringify(setupOf(game, server.player)) === JSON.stringify(setup);
  const kept = fresh ? undefined : games.mine().find(same);
  const { game } = kept ?? (await withRoom(page, () => server.ask("create", setup)));
  leaving?.();
  await dropUntouched(page, game);
  remember("variant", setup.variant);
  if (setup.engine) {
    remember("engine", setup.engine);
    remember("seat", `${setup.seat}`);
  }
  return game;
}
