/** A picture under a grid of cells that pointers, keys and screen readers can reach. */

import { assign, fill, h } from "../ui/dom.js";
import { cellInWords } from "./cell-words.js";
import { allowDrag } from "./drag.js";
import { Labels } from "./labels.js";
import { Picture } from "./picture.js";
import { cellsOf, EMPTY, isAt, isLift, markOn } from "./places.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Hand Whoever plays on this board.
 * @property {(cell: Cell) => Move | undefined} resolve The move that a cell stands for, if any.
 * @property {boolean} toMove
 * @property {(cell: Cell) => void} pick
 * @property {(event: KeyboardEvent) => boolean} dials Whether a key is a digit that names a cell.
 * @property {(text: string) => void} advise
 */

/** A fingertip covers several cells narrower than this, so the first tap only aims. */
const FINGER_PX = 26;

/** @type {Record<string, Cell | undefined>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

export class Board {
  /** @type {Hand | null} */
  hand = null;
  /** @type {Scene} */
  #scene = { rows: [], regions: [] };
  #picture = new Picture();
  #labels = new Labels();
  #grid = h("div", {
    class: "cells",
    role: "grid",
    "aria-label": "Board",
    onkeydown: (event) => this.#pressed(event),
    onmousedown: (event) => this.hand || this.#refuseFocus(event),
    onpointerleave: (event) => event.pointerType === "touch" || this.#aim(null),
    onfocusout: () => this.#aim(null),
  });
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {Cell} The one cell that Tab reaches. */
  #cursor = [0, 0];
  /** @type {Cell | null} */
  #aimed = null;
  #touching = false;
  /** Whether the last click made a move. */
  #clickPlayed = false;
  /** @type {Move | null | undefined} The hint, or else the last move. */
  #notable;
  /** @type {Move | null} A move on the board that the server is slow to confirm. */
  doubted = null;
  element = h("div", { class: "board" }, this.#picture.element, this.#labels.element, this.#grid);

  /** @param {Scene} scene */
  draw(scene) {
    const marks = cellsOf(scene.rows);
    const size = { width: marks[0].length, height: marks.length };
    if (this.#cells.length !== size.height || this.#cells[0].length !== size.width) {
      this.#build(size);
    }
    this.#scene = scene;
    this.#picture.draw(scene);
    this.#picture.doubt(this.doubted);
    this.#notable = scene.mistake ? scene.last : (scene.hint ?? scene.last);
    const moves = this.#cells.map((row, y) => row.map((_, x) => this.hand?.resolve([x, y])));
    const anyPlayable = moves.flat().some(Boolean);
    for (const [y, row] of this.#cells.entries()) {
      for (const [x, cell] of row.entries()) {
        const move = moves[y][x];
        const state = { move, barred: anyPlayable && !move, doubted: isAt([x, y], this.doubted) };
        const kinds = [move && "playable", this.#canDrag([x, y]) && "draggable"];
        assign(cell, {
          "aria-label": cellInWords(scene, [x, y], marks[y][x], state),
          class: kinds.filter(Boolean).join(" ") || false,
        });
      }
    }
    assign(this.#grid, { "aria-readonly": !this.hand });
    this.#aim(this.#aimed);
  }

  /** @param {Cell} cell */
  focus([x, y]) {
    this.#cells[y][x].focus();
  }

  /** Scrolls up to a board that is cut off, and on to the page's top if the board stays whole. */
  reveal() {
    const { top, bottom } = (this.element.parentElement ?? this.element).getBoundingClientRect();
    // The height of the notices that lie over the top of the window.
    const { scrollPaddingTop } = getComputedStyle(document.documentElement);
    const covered = Number.parseFloat(scrollPaddingTop) || 0;
    if (!this.element.isConnected || top >= covered) return;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const needed = Math.min(top - covered, bottom - innerHeight) + scrollY;
    scrollTo({ top: Math.max(covered, needed), behavior: still ? "instant" : "smooth" });
  }

  /** @param {{width: number, height: number}} size */
  #build({ width, height }) {
    const focused = this.#grid.contains(document.activeElement);
    const cell = (/** @type {Cell} */ at) => {
      const element = h("div", {
        role: "gridcell",
        tabindex: -1,
        onpointerdown: (event) => {
          this.#touching = event.pointerType === "touch";
        },
        onpointerenter: (event) => event.pointerType === "touch" || this.#aim(at),
        onfocus: () => this.#moveCursor(at),
        onclick: (event) => this.#clicked(at, event),
      });
      allowDrag(element, at, {
        canDrag: () => this.#canDrag(at),
        start: () => isAt(at, this.#scene.lifted) || this.hand?.pick(at),
        move: (offset) => this.#picture.carry(offset),
        end: (over) => this.#dropped(at, over),
      });
      return element;
    };
    this.#cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => cell([x, y])),
    );
    fill(this.#grid, ...this.#cells.map((row) => h("div", { role: "row" }, ...row)));
    this.#labels.build({ width, height });
    this.element.style.setProperty("--columns", `${width}`);
    this.element.style.setProperty("--rows", `${height}`);
    this.#aimed = null;
    this.#cursor = [Math.floor(width / 2), Math.floor(height / 2)];
    const middle = this.#cells[this.#cursor[1]][this.#cursor[0]];
    middle.tabIndex = 0;
    if (focused) middle.focus({ preventScroll: true });
  }

  /** @param {Cell} cell */
  #moveCursor([x, y]) {
    this.#cells[this.#cursor[1]][this.#cursor[0]].tabIndex = -1;
    this.#cells[y][x].tabIndex = 0;
    this.#cursor = [x, y];
    if (this.#cells[y][x].matches(":focus-visible")) this.#aim([x, y]);
  }

  /** @param {Cell | null} cell */
  #aim(cell) {
    this.#aimed = cell;
    const move = cell ? this.hand?.resolve(cell) : undefined;
    this.#picture.preview(move && markOn(this.#scene.rows, move) === EMPTY ? move : undefined);
    this.#labels.point(move ?? this.#notable);
  }

  /**
   * Where nothing can be played, a click leaves the arrow keys to the page. Tab still reaches the
   * cells, for those who read the board with a screen reader.
   * @param {MouseEvent} event
   */
  #refuseFocus(event) {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /**
   * @param {Cell} cell
   * @param {MouseEvent} event
   */
  #clicked(cell, event) {
    // Where marks fall, the second half of a double click would be a second move.
    const again = event.detail === 2 && this.#clickPlayed;
    this.#clickPlayed = false;
    if (again) return;
    const fiddly = this.#touching && this.#cells[0][0].offsetWidth < FINGER_PX;
    if (fiddly && `${this.#aimed}` !== `${cell}` && this.hand?.resolve(cell)) {
      this.#aim(cell);
      this.hand.advise("Tap again to play there.");
      return;
    }
    if (this.#touching) this.#aim(null);
    this.#clickPlayed = Boolean(this.hand?.resolve(cell));
    this.hand?.pick(cell);
  }

  /** @param {Cell} cell */
  #canDrag(cell) {
    const { rows, lifted } = this.#scene;
    if (lifted) return Boolean(this.hand?.toMove) && isAt(cell, lifted);
    const move = this.hand?.resolve(cell);
    return move !== undefined && isAt(move, cell) && isLift(rows, move);
  }

  /**
   * A mark that is let go on its own cell, or off the board, stays lifted.
   * @param {Cell} from
   * @param {Cell | null} over
   */
  #dropped(from, over) {
    if (over && !isAt(over, from) && this.#cells[over[1]]?.[over[0]]) this.hand?.pick(over);
    this.#picture.carry(null);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // With Num Lock off, the numpad's digits call themselves arrows, Home and End.
    if (this.hand?.dials(event)) return;
    const step = STEPS[event.key];
    const [x, y] = this.#cursor;
    const clamp = (/** @type {number} */ n, /** @type {unknown[]} */ within) =>
      Math.max(0, Math.min(n, within.length - 1));
    if (step) this.focus([clamp(x + step[0], this.#cells[0]), clamp(y + step[1], this.#cells)]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.hand?.pick(this.#cursor);
    event.preventDefault();
  }
}
