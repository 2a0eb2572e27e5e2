/** The variants and levels that the server has installed, kept up to date. */

import { recall } from "../saved.js";

/** @import { Connection } from "./connection.js" */

/** A burst of changes ends with this silence. It varies, so that clients do not all ask at once. */
const QUIET_MS = { least: 250, spread: 250 };
const LONGEST_WAIT_MS = 1500;
const RETRY_MS = 2000;
const GAMES_KEPT = 200;
const BLANK = { description: "", rules: "", width: 3, height: 3, falls: false, max_moves: null };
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
  /** @type {Map<string, VariantInfo>} As last listed, or a stand-in for one that never was. */
  #known = new Map();
  /** @type {Map<string, VariantInfo>} Each game's variant as it was when the game was first seen. */
  #begun = new Map();
  #events = new EventTarget();
  #stale = false;
  #refreshing = false;
  /** Whether what is listed may be out of date. */
  #doubted = false;
  #server;

  /** @param {Pick<Connection, "on" | "ask">} server */
  constructor(server) {
    this.#server = server;
  }

  /** Reads it for the first time. From then on it follows the server's. */
  async start() {
    this.#server.on("catalog_changed", () => this.#refresh());
    this.#load(await this.#server.ask("catalog"));
    // A restarted server may have other plugins.
    this.#server.on("online", () => this.#refresh());
  }

  /**
   * Calls `listener` whenever it has been read again, until `signal` aborts.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  onChange(listener, signal) {
    this.#events.addEventListener("change", listener, { signal });
  }

  async #refresh() {
    this.#stale = this.#doubted = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    while (this.#stale) {
      const deadline = performance.now() + LONGEST_WAIT_MS;
      while (this.#stale && performance.now() < deadline) {
        this.#stale = false;
        await pause(QUIET_MS.least + Math.random() * QUIET_MS.spread);
      }
      this.#stale = false;
      const reply = await this.#server.ask("catalog").catch(() => null);
      if (reply) this.#load(reply);
      else {
        this.#stale = true;
        await pause(RETRY_MS);
      }
    }
    this.#refreshing = false;
  }

  /** @param {Replies["catalog"]} reply */
  #load(reply) {
    this.#doubted = this.#stale;
    for (const variant of reply.variants) this.#known.set(variant.name, variant);
    this.variants = reply.variants;
    this.engines = reply.engines;
    this.computerWait = reply.computer_wait;
    this.phrases = reply.phrases ?? [];
    this.address = reply.address ?? null;
    this.maxGames = reply.max_games ?? null;
    this.#events.dispatchEvent(new Event("change"));
  }

  /**
   * Whether a new game can have this variant.
   * @param {string} name
   */
  has(name) {
    return this.variants.some((variant) => variant.name === name);
  }

  /**
   * A variant by name, also one that has gone. An unknown name has the catalogue read again, once.
   * @param {string} name
   * @returns {VariantInfo}
   */
  variant(name) {
    const known = this.#known.get(name);
    if (known) return known;
    this.#known.set(name, { ...BLANK, name, title: name, marks: ["", ""] });
    this.#refresh();
    return this.variant(name);
  }

  /**
   * The version of its variant that a game began with, which may not be the listed one.
   * @param {Pick<Listed, "game" | "variant" | "rows"> & {legal?: Move[]}} game
   */
  variantOf(game) {
    const begun = this.#begun.get(game.game);
    const variant = fitted(begun ?? this.variant(game.variant), game);
    // A summary has no moves to check a variant against.
    if (begun || (game.legal && !this.#doubted && this.has(game.variant))) {
      this.#begun.delete(game.game);
      this.#begun.set(game.game, variant);
      const [oldest] = this.#begun.keys();
      if (this.#begun.size > GAMES_KEPT) this.#begun.delete(oldest);
    }
    return variant;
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

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Where the catalogue and a game's own board disagree, the board is right.
 * @param {VariantInfo} variant
 * @param {{rows: string[], legal?: Move[]}} game
 * @returns {VariantInfo}
 */
function fitted(variant, { rows, legal = [] }) {
  const [width, height] = [[...(rows[0] ?? "")].length, rows.length];
  if (!height || (width === variant.width && height === variant.height)) return variant;
  const oneToAColumn = legal.every(([x, y]) =>
    legal.every((move) => move[0] !== x || move[1] === y),
  );
  return { ...variant, width, height, falls: variant.falls && oneToAColumn };
}
