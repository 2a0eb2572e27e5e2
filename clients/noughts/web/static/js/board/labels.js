/** The numbers of a board's rows and columns, as `placeName` speaks of them. */

import { fill, h } from "../ui/dom.js";
import { hasNamedCells } from "./places.js";

/** The room that a number needs, in ems: along the top for each digit, and down the side. */
const DIGIT_EM = 0.62;
const GAP_EM = 0.4;
const LINE_EM = 1.25;
/** Where all would not fit, every second number is shown, or every fifth, and so on. */
const INTERVALS = [1, 2, 5, 10, 20, 50];

export class Labels {
  #columns = h("div", { class: "columns" });
  #rows = h("div", { class: "rows" });
  element = h("div", { class: "labels", "aria-hidden": true }, this.#columns, this.#rows);

  constructor() {
    new ResizeObserver(() => this.#thin()).observe(this.element);
  }

  /** @param {{width: number, height: number}} size */
  build(size) {
    const numbers = (/** @type {number} */ length) =>
      hasNamedCells(size) ? [] : Array.from({ length }, (_, n) => h("span", {}, n + 1));
    fill(this.#columns, ...numbers(size.width));
    fill(this.#rows, ...numbers(size.height));
    this.#thin();
  }

  /**
   * Makes a cell's two numbers stand out.
   * @param {Cell | Move | null | undefined} cell
   */
  point(cell) {
    for (const [axis, strip] of [this.#columns, this.#rows].entries()) {
      for (const [n, label] of [...strip.children].entries())
        label.classList.toggle("pointed", n === cell?.[axis]);
    }
  }

  #thin() {
    const count = this.#columns.childElementCount;
    if (!count || !this.element.clientWidth) return;
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    const cell = this.element.clientWidth / count / em;
    const needs = [`${count}`.length * DIGIT_EM + GAP_EM, LINE_EM];
    for (const [axis, strip] of [this.#columns, this.#rows].entries()) {
      const interval = INTERVALS.find((n) => n * cell >= needs[axis]) ?? Infinity;
      for (const [n, label] of [...strip.children].entries())
        label.classList.toggle("skipped", (n + 1) % interval !== 0);
    }
  }
}
