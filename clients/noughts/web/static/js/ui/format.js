/** Numbers, times and players as they appear on screen. */

import { h } from "./dom.js";

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Seconds as 1:05, or 1:01:05 from an hour on.
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const pad = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

/** @param {TimeControl} clock */
export function timeControl({ initial, increment }) {
  const start = initial % 60 ? `${initial} s` : `${initial / 60} min`;
  return increment ? `${start} + ${increment} s` : start;
}

/** @param {number} unixTime */
export function date(unixTime) {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return format.format(unixTime * 1000);
}

/**
 * A rating, with a question mark while it is provisional.
 * @param {{rating: number | null, provisional: boolean}} rated
 */
export function rating({ rating, provisional }) {
  return rating === null ? "" : `${rating}${provisional ? "?" : ""}`;
}

/** @param {number | null | undefined} change */
export function ratingChange(change) {
  if (typeof change !== "number") return null;
  const [kind, sign] = change < 0 ? ["loss", "−"] : ["gain", "+"];
  return h("span", { class: `change ${kind}` }, `${sign}${Math.abs(change)}`);
}

/**
 * A disc with a player's initial.
 * @param {Player} player
 */
export function avatar({ name }) {
  const initial = /\p{L}|\p{N}|\p{Extended_Pictographic}/u.exec(name)?.[0] ?? "?";
  return h("span", { class: "avatar", "aria-hidden": true }, initial.toUpperCase());
}
