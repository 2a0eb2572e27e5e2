/** The variants and levels that the server has installed. */

import { recall } from "../saved.js";

/** Levels are listed weakest first, and the third makes a fair first opponent. */
const FIRST_LEVEL = 2;

export class Catalog {
  /** @type {VariantInfo[]} */
  variants = [];
  /** @type {EngineInfo[]} */
  engines = [];
  computerWait = 0;
  /** @type {Phrase[]} */
  phrases = [];
  /** @type {string | null} Where others reach this site, if the server knows. */
  address = null;
  /** @type {number | null} How many unfinished games a player may have, if there is a limit. */
  maxGames = null;

  /** @param {Replies["catalog"]} reply */
  load(reply) {
    this.variants = reply.variants;
    this.engines = reply.engines;
    this.computerWait = reply.computer_wait;
    this.phrases = reply.phrases ?? [];
    this.address = reply.address ?? null;
    this.maxGames = reply.max_games ?? null;
  }

  /**
   * A variant by name. One that is no longer installed still gets a title, for old games.
   * @param {string} name
   * @returns {VariantInfo}
   */
  variant(name) {
    const blank = { description: "", rules: "", width: 3, height: 3, falls: false };
    const found = this.variants.find((variant) => variant.name === name);
    return found ?? { ...blank, name, title: name, marks: ["", ""] };
  }

  /** The variant that was last played, or else the first. */
  usualVariant() {
    return this.variants.find(({ name }) => name === recall("variant")) ?? this.variants[0];
  }

  /** @param {string} variant */
  levels(variant) {
    return this.engines.filter((engine) => engine.variants.includes(variant));
  }

  /**
   * The level that was last played, if it plays `variant`, or else a middling one.
   * @param {string} variant
   * @returns {EngineInfo | undefined}
   */
  usualLevel(variant) {
    const levels = this.levels(variant);
    const last = levels.find(({ name }) => name === recall("engine"));
    return last ?? levels[FIRST_LEVEL] ?? levels.at(-1);
  }
}
