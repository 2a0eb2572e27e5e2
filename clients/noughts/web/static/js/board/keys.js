/** A player's shortcuts: digits for cells, and letters for marks. */

import { announce } from "../ui/notices.js";
import { digitOf, hasKeypad, interpret } from "./keypad.js";

/** @import { Telling } from "../game/words.js" */
/** @import { Chooser } from "./chooser.js" */

/**
 * @typedef {(early: boolean) => void} Act `early` if it waited for the move before to be confirmed.
 *
 * @typedef {object} Player What the keys work on.
 * @property {() => Telling & {game: Game}} telling
 * @property {() => boolean} toMove
 * @property {(cell: Cell | undefined, early: boolean) => void} attempt Plays, or says why not.
 * @property {(mark: string) => void} choose
 * @property {() => void} draw
 */

export class Keys {
  /** @type {Region | null} Named by a digit, and waiting for the digit that names its cell. */
  region = null;
  #player;
  #chooser;

  /**
   * @param {Player} player
   * @param {Chooser} chooser
   */
  constructor(player, chooser) {
    this.#player = player;
    this.#chooser = chooser;
  }

  /** Whether digits name cells. If so they never choose a mark, even where the marks are digits. */
  get digitsPlay() {
    const { variant, game } = this.#player.telling();
    return hasKeypad(variant, game.regions);
  }

  /**
   * What a key does, if anything.
   * @param {KeyboardEvent} event
   * @returns {Act | null}
   */
  meaning(event) {
    const digit = digitOf(event);
    if (digit && this.digitsPlay) return (early) => this.#dial(digit, early);
    const { marks, selected } = this.#chooser;
    const key = event.key.toLowerCase();
    const mark =
      marks.find((mark) => mark === event.key) ?? marks.find((mark) => mark.toLowerCase() === key);
    if (mark) return () => this.#choose(mark);
    if (key === "m" && selected)
      return () => this.#choose(this.#chooser.neighbour(event.shiftKey ? -1 : 1));
    if (key !== "escape" || !this.region) return null;
    return () => {
      this.region = null;
      this.#player.draw();
    };
  }

  /** @param {string} mark */
  #choose(mark) {
    this.#player.choose(mark);
    if (this.#chooser.allows(mark)) announce(`${mark} is selected.`);
  }

  /**
   * @param {number} digit
   * @param {boolean} early
   */
  #dial(digit, early) {
    const { variant, game } = this.#player.telling();
    const { cell, region } = interpret(digit, variant, game, this.region);
    this.region = (this.#player.toMove() && region) || null;
    if (this.region) announce("Area chosen. The next digit plays in it.");
    else this.#player.attempt(cell, early);
    this.#player.draw();
  }
}
