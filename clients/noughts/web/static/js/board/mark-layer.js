/** The marks of a picture, and how each one arrives, slides, is flipped and goes. */

import { svg } from "../ui/dom.js";
import { markAt, UNIT } from "./marks.js";
import { isAt, marksOf } from "./places.js";

/** @import { Scene } from "./scene.js" */
/** @typedef {{move: Move, shape: SVGElement}} Drawn */

export class MarkLayer {
  element = svg("g");
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  /** @type {{from: Cell | Move, to: Move} | null} The slide that led to the marks on show. */
  #slide = null;

  /**
   * @param {Scene} scene
   * @param {boolean} animate
   */
  show(scene, animate) {
    const wanted = new Map(marksOf(scene).map((move) => [`${move}`, move]));
    const gone = [...this.#drawn.values()].filter(({ move }) => !wanted.has(`${move}`));
    const added = [...wanted.values()].filter((move) => !this.#drawn.has(`${move}`));
    const slide = animate ? this.#findSlide(scene, gone, added) : null;
    if (gone.length || added.length) this.#slide = slide;

    for (const move of added) {
      const shape = this.element.appendChild(markAt(move[2], "mark", [move[0], move[1]]));
      this.#drawn.set(`${move}`, { move, shape });
      shape.style.setProperty("--row", `${move[1]}`);
      const replaced = gone.some((old) => isAt(old.move, move));
      const source = move === slide?.to && gone.find((old) => isAt(old.move, slide.from));
      if (source) slideIn(shape, source, move);
      else if (animate) shape.classList.add(replaced ? "flipped" : "fresh");
    }
    for (const { move, shape } of gone) {
      this.#drawn.delete(`${move}`);
      if (!animate || isAt(move, slide?.from)) shape.remove();
      else leave(shape, added.some((other) => isAt(other, move)) ? "flipping" : "fading");
    }

    const { faint = [], lifted, lines = [] } = scene;
    const struck = lines.flat();
    for (const { move, shape } of this.#drawn.values()) {
      const isHere = (/** @type {Cell} */ cell) => isAt(cell, move);
      shape.classList.toggle("faint", faint.some(isHere));
      shape.classList.toggle("lifted", isAt(move, lifted));
      shape.classList.toggle("aside", struck.length > 0 && !struck.some(isHere));
    }
  }

  /** @param {Move | null} pending A mark that may yet be taken back. */
  doubt(pending) {
    for (const [key, { shape }] of this.#drawn)
      shape.classList.toggle("pending", key === `${pending}`);
  }

  /** @param {[across: number, down: number] | null} offset Of the lifted mark, in cells. */
  carry(offset) {
    for (const { shape } of this.#drawn.values()) {
      const carried = offset !== null && shape.classList.contains("lifted");
      shape.classList.toggle("carried", carried);
      if (carried) setOffset(shape, ...offset);
    }
  }

  /**
   * The slide that the scene names, or the last one backwards, as after an undo.
   * @param {Scene} scene
   * @param {Drawn[]} gone
   * @param {Move[]} added
   */
  #findSlide({ origin, last }, gone, added) {
    /** @type {(from?: Cell | Move | null, to?: Cell | Move | null) => {from: Move, to: Move} | null} */
    const between = (from, to) => {
      const old = gone.find(({ move }) => isAt(move, from))?.move;
      const arrived = added.find((move) => move[2] === old?.[2] && (!to || isAt(move, to)));
      return old && arrived ? { from: old, to: arrived } : null;
    };
    return between(origin, last) ?? between(this.#slide?.to, this.#slide?.from);
  }
}

/**
 * @param {SVGElement} shape
 * @param {Drawn} source
 * @param {Move} to
 */
function slideIn(shape, { move: from, shape: old }, to) {
  // A mark that was dragged is there already.
  if (old.classList.contains("carried")) return;
  setOffset(shape, from[0] - to[0], from[1] - to[1]);
  shape.classList.add("slid");
}

/**
 * @param {SVGElement} shape
 * @param {number} across
 * @param {number} down
 */
function setOffset(shape, across, down) {
  shape.style.setProperty("--offset", `${across * UNIT}px ${down * UNIT}px`);
}

/**
 * Removes a shape once its animation has ended, or at once where motion is reduced.
 * @param {SVGElement} shape
 * @param {"fading" | "flipping"} how
 */
function leave(shape, how) {
  shape.classList.remove("mark", "fresh", "slid", "flipped", "carried");
  shape.classList.add(how);
  const animations = shape.getAnimations({ subtree: true });
  Promise.allSettled(animations.map(({ finished }) => finished)).then(() => shape.remove());
}
