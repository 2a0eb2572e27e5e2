/** A player's name, with the labels that tell a guest from an account and a program from a person. */

import { h } from "./dom.js";

const TAG_LENGTH = 4;
/** @type {Partial<Record<string, string>>} */
const KINDS = { bot: "Bot", engine: "AI" };

/**
 * What tells a guest from others of the same name. Empty for an account or an engine.
 * @param {Player} player
 */
export function guestTag({ id, kind, registered }) {
  return registered || kind === "engine" ? "" : id.slice(0, TAG_LENGTH);
}

/**
 * "guest k3v9", which names.css shortens to "#k3v9" inside the class `tight`.
 * @param {Player} player
 */
export function guestLabel(player) {
  const tag = guestTag(player);
  return tag ? h("span", { class: "guest" }, h("span", {}, "guest "), tag) : null;
}

/**
 * The label that tells a program from a person.
 * @param {Player} player
 */
export function kindTag({ kind }) {
  return kind !== "human" && h("span", { class: "tag" }, KINDS[kind] ?? kind);
}

/** @param {Player} player */
export function profileAddress({ id }) {
  return `/player/${encodeURIComponent(id)}`;
}

/**
 * A name and its labels on one line. If that is too short, the name is cut and never a label.
 * @param {Player} player
 * @param {string} [href] Makes the name a link.
 */
export function playerName(player, href) {
  const name = href
    ? h("a", { class: "name", href }, h("bdi", {}, player.name))
    : h("bdi", { class: "name" }, player.name);
  const labels = [guestLabel(player), kindTag(player)].flatMap((one) => (one ? [" ", one] : []));
  return h("span", { class: "player" }, name, ...labels);
}

/**
 * A name where only text can go: "Ada #k3v9" for a guest.
 * @param {Player} player
 */
export function nameInWords(player) {
  const tag = guestTag(player);
  return tag ? `${player.name} #${tag}` : player.name;
}
