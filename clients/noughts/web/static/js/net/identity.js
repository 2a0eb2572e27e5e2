/** Who this browser is, as all its tabs see it, and the guests that it keeps for later. */

import { recall, remember } from "../saved.js";

/** @typedef {{token: string, name: string}} KeptGuest */

const MOST_KEPT = 5;

export function savedToken() {
  return recall("token") ?? "";
}

/** Whether the saved token was last known to be an account's. */
export function hasAccount() {
  return Boolean(recall("account"));
}

/**
 * Gives whether it will outlast this page.
 * @param {string} token
 * @param {{registered: boolean}} player
 */
export function saveIdentity(token, { registered }) {
  if (token !== savedToken() && recall("parting")) remember("parting", "");
  remember("account", registered ? "yes" : "");
  return remember("token", token);
}

/**
 * Forgets a player and all that was noted for them. The guest that was kept last takes their place.
 * Several tabs may call this for one token, and only the first changes anything.
 * @param {string} token
 * @param {string} [parting] Why, for a notice in every tab.
 */
export function dropIdentity(token, parting = "") {
  if (token !== savedToken()) return;
  const [last, ...others] = keptGuests();
  remember("parting", parting);
  remember("token", last?.token ?? "");
  remember("guests", JSON.stringify(others));
  for (const key of /** @type {const} */ (["account", "seen", "invites"])) remember(key, "");
}

/** @returns {KeptGuest[]} The latest first. */
export function keptGuests() {
  try {
    /** @type {KeptGuest[]} */
    const guests = JSON.parse(recall("guests") ?? "[]");
    return guests.filter(({ token }) => typeof token === "string" && token !== savedToken());
  } catch {
    return [];
  }
}

/**
 * Becomes another player.
 * @param {string} token
 * @param {{registered: boolean}} player
 * @param {string} [keptAs] If given, the present guest is kept under this name.
 * @returns {boolean} Whether the browser has stored the change.
 */
export function switchIdentity(token, player, keptAs) {
  const present = keptAs && savedToken() ? [{ token: savedToken(), name: keptAs }] : [];
  const guests = [...present, ...keptGuests()].filter((guest) => guest.token !== token);
  return (
    remember("guests", JSON.stringify(guests.slice(0, MOST_KEPT))) && saveIdentity(token, player)
  );
}
