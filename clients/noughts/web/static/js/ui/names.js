/** A player's name, with the labels that tell a guest from an account and a program from a person. */

import { fill, h, write } from "./dom.js";

/** @import { Child } from "./dom.js" */

const TAG_LENGTH = 4;
/** Words before a name give way to it, down to about this many letters. */
const LONG_LEAD = 12;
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
 * Whether it is what is left of an erased player, or a guest who has chosen to look like that.
 * @param {Player} player
 */
export function isErased({ name, registered }) {
  return name === "Deleted player" && !registered;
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

/** @param {{id: string}} player */
export function profileAddress({ id }) {
  return `/player/${encodeURIComponent(id)}`;
}

/**
 * A name and its labels. If there is too little room, the name is cut and never a label.
 * @param {Player} player
 * @param {string} [href] Makes the name a link.
 */
export function playerName(player, href) {
  const { element, show } = liveName(href);
  show(player);
  return element;
}

/**
 * A `playerName` that can change. Its link stays, and so keeps the focus.
 * @param {string} [href]
 * @param {Child} [extra] One more label.
 */
export function liveName(href, extra) {
  const text = h("bdi", { class: !href && "name" });
  const name = href ? h("a", { class: "name", href }, text) : text;
  const labels = h("span", { class: "name-labels" });
  let drawn = "";
  return {
    element: h("span", { class: "player" }, name, " ", labels),
    name,
    /** @param {Player} player */
    show(player) {
      if (drawn === `${player.kind} ${nameInWords(player)}`) return;
      drawn = `${player.kind} ${nameInWords(player)}`;
      write(text, player.name);
      const present = [guestLabel(player), kindTag(player), extra].filter(Boolean);
      fill(labels, ...present.flatMap((label, n) => [n > 0 && " ", label]));
    },
  };
}

/**
 * A name where only text can go: "Ada #k3v9" for a guest.
 * @param {Player} player
 */
export function nameInWords(player) {
  const tag = guestTag(player);
  return tag ? `${player.name} #${tag}` : player.name;
}

/**
 * Words that may hold a guest's `nameInWords`, in parts, so that a short line does not cut the label.
 * @param {string} words
 * @param {Player} [player]
 */
export function withName(words, player) {
  const name = player && guestTag(player) && nameInWords(player);
  const at = name ? words.indexOf(name) : -1;
  if (!player || !name || at < 0) return words;
  const before = h("span", { class: at > LONG_LEAD && "lead" }, words.slice(0, at));
  const after = h("span", {}, words.slice(at + name.length));
  const label = h("span", { class: "guest" }, `#${guestTag(player)}`);
  return h("span", { class: "phrase" }, before, h("bdi", {}, player.name), " ", label, after);
}
