/** A challenge in words. */

import { timeControl } from "../ui/format.js";
import { nameInWords } from "../ui/names.js";

/** @import { Catalog } from "../net/catalog.js" */
/** @import { Challenge } from "./challenges.js" */

/**
 * "Classic · Rated · 1 min + 2 s".
 * @param {Catalog} catalog
 * @param {Challenge} challenge
 */
export function termsInWords(catalog, { variant, rated, initial, increment }) {
  const clock = initial ? timeControl({ initial, increment: increment ?? 0 }) : "No clock";
  const unbroken = clock.replaceAll(" ", "\u00a0");
  return [catalog.variant(variant).title, rated ? "Rated" : "Unrated", unbroken].join(" · ");
}

/**
 * Why a challenge of yours led to no game.
 * @param {Pick<Challenge, "player" | "status" | "reason">} challenge
 * @returns {{title: string, detail: string}}
 */
export function endingInWords({ player, status, reason }) {
  const name = nameInWords(player);
  /** @type {Partial<Record<string, [string, string]>>} */
  const endings = {
    declined: [`${name} declined`, reason || "Your challenge was turned down."],
    withdrawn: ["Challenge withdrawn", `You withdrew your challenge to ${name}.`],
    left: ["Challenge lapsed", `${name} left, or your own connection dropped.`],
    expired: ["Challenge expired", `${name} did not answer in time.`],
  };
  const [title, detail] = endings[status] ?? ["Challenge ended", `${name} did not accept it.`];
  return { title, detail };
}

/**
 * How long a challenge stays open, as "52 s left", or "" if there is no limit.
 * @param {Challenge} challenge
 */
export function timeLeftInWords({ seconds, received }) {
  if (typeof seconds !== "number") return "";
  return `${Math.max(0, Math.ceil(seconds - (performance.now() - received) / 1000))} s left`;
}

/**
 * Why a player cannot be challenged now, or "".
 * @param {Replies["profile"]} profile
 */
export function obstacleInWords({ player, online, challenges }) {
  if (!challenges) return `${player.name} does not take challenges.`;
  return online ? "" : `${player.name} is offline.`;
}
