/** The set-up that an address asks for. People type and edit addresses, so this forgives. */

import { findNamed } from "../ui/filters.js";
import { completeSetup } from "./practice.js";
import { ownMark } from "./words.js";

/** @import { Catalog } from "../net/catalog.js" */

/** How much of an unknown name is quoted back. */
const QUOTED = 30;
const SIDES = [/^(1|first$)/i, /^(2|second$)/i];

/**
 * What is empty or unknown is as last time. `remark` tells of what was unknown.
 * @param {Catalog} catalog
 * @param {"engine" | "self"} opponent
 * @param {URLSearchParams} query
 */
export function askedSetup(catalog, opponent, query) {
  const [game, level, side] = ["variant", "level", "side"].map((key) =>
    (query.get(key) ?? "").trim(),
  );
  const known = findNamed(catalog.variants, game);
  const variant = known ?? catalog.usualVariant();
  const levels = catalog.levels(variant.name);
  const engine = findNamed(levels, level)?.name;
  const seat = SIDES.findIndex(
    (words, n) => words.test(side) || ownMark(variant, n) === side.toUpperCase(),
  );
  const wanted = { opponent, variant: variant.name, engine, seat: seat < 0 ? undefined : seat };
  const setup = completeSetup(catalog, wanted);

  const quote = (/** @type {string} */ name) =>
    `“${name.slice(0, QUOTED)}${name.length > QUOTED ? "…" : ""}”`;
  const instead = levels.find(({ name }) => name === setup.engine)?.title;
  const remarks = [
    game && !known && `There is no game ${quote(game)} here, so this is ${variant.title}.`,
    level && !engine && instead && `No level ${quote(level)} plays this, so you have ${instead}.`,
  ];
  return { setup, remark: remarks.filter(Boolean).join(" ") };
}
