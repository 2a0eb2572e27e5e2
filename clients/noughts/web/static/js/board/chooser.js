/**
 * The choice of a mark, in variants that have one. Each mark keeps its place for the whole game, and
 * is switched off while it cannot be played.
 */

import { choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

/** @import { Telling } from "../game/words.js" */

export class Chooser {
  /** @type {string[]} The marks on show; none if there is no choice. */
  marks = [];
  /** @type {string[]} */
  #playable = [];
  /** The mark last chosen or played. Another is selected while this one cannot be played. */
  #wanted = "";
  /** @type {Set<string>} Marks that have been playable while they were on the board. */
  #reusable = new Set();
  #game = "";
  #choice;
  #keys = h("p", { class: "keys" }, "Digits play cells. ", h("kbd", {}, "M"), " changes the mark.");

  /** @param {(mark: string) => void} chosen */
  constructor(chosen) {
    this.#choice = choice("mark", "Place", chosen);
    this.element = this.#choice.element;
    this.element.classList.add("chooser");
    this.element.append(this.#keys);
  }

  /** The mark that a move places, or "" if there is no choice. */
  get selected() {
    return this.#playable.includes(this.#wanted) ? this.#wanted : (this.#playable[0] ?? "");
  }

  /** The mark that was selected until it could no longer be played, if that has happened. */
  get replaced() {
    return this.selected && this.selected !== this.#wanted ? this.#wanted : "";
  }

  /** @param {string} mark */
  allows(mark) {
    return this.#playable.includes(mark);
  }

  /** @param {string} mark */
  select(mark) {
    this.#wanted = mark;
  }

  /**
   * The playable mark after the selected one, or before it.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    const index = this.#playable.indexOf(this.selected) + direction;
    return this.#playable.at(index % this.#playable.length) ?? "";
  }

  /**
   * @param {Telling & {game: Game}} telling
   * @param {boolean} toMove
   */
  update({ game, variant, me }, toMove) {
    const seats = game.mode === "self" ? variant.marks : [variant.marks[me ?? 0] ?? ""];
    const before = game.game === this.#game ? this.selected : "";
    if (game.game !== this.#game) {
      this.#game = game.game;
      this.#reusable.clear();
      this.marks = seats.some((marks) => [...marks].length > 1) ? [...new Set(seats.join(""))] : [];
    }
    const legal = new Set(game.legal.map((move) => move[2]));
    const cells = new Set(game.legal.map(([x, y]) => `${x},${y}`));
    if (toMove && (this.marks.length || cells.size < game.legal.length))
      this.marks = [...new Set([...this.marks, ...legal])];
    if (!this.marks.includes(this.#wanted)) this.#wanted = "";

    const placed = new Set(game.rows.join(""));
    for (const mark of legal) if (placed.has(mark)) this.#reusable.add(mark);
    // The server lists only the moves of the side to move, so between turns this is a forecast.
    const likely = (/** @type {string} */ mark) => !placed.has(mark) || this.#reusable.has(mark);
    const playable = toMove ? (/** @type {string} */ mark) => legal.has(mark) : likely;
    this.#playable = game.status === "over" ? [] : this.marks.filter(playable);
    if (before && this.selected && before !== this.selected)
      announce(`${this.selected} is selected.`);
  }

  /** @param {boolean} digitsPlay Whether the digit keys name cells, and so cannot choose marks. */
  draw(digitsPlay) {
    this.element.hidden = !this.marks.length;
    this.element.classList.toggle("many", this.marks.length > 4);
    this.#keys.hidden = !digitsPlay || !this.marks.some((mark) => /[1-9]/.test(mark));
    const focused = this.element.contains(document.activeElement);
    this.#choice.show(
      this.marks.map((name) => ({ name, title: name })),
      this.selected,
    );
    for (const input of this.element.querySelectorAll("input")) {
      input.disabled = !this.allows(input.value);
      if (focused && input.checked) input.focus({ preventScroll: true });
    }
  }
}
