/** A group of shapes, each kept for as long as its key is, so that it animates only once. */

import { svg } from "../ui/dom.js";

export class Layer {
  element = svg("g");
  /** @type {Map<string, SVGElement>} */
  #shapes = new Map();

  /**
   * @param {[key: string, build: () => SVGElement][]} wanted
   * @param {boolean} animate
   */
  show(wanted, animate) {
    const keys = new Set(wanted.map(([key]) => key));
    for (const [key, shape] of this.#shapes) {
      if (keys.has(key)) continue;
      shape.remove();
      this.#shapes.delete(key);
    }
    for (const [key, build] of wanted) {
      if (this.#shapes.has(key)) continue;
      const shape = this.element.appendChild(build());
      shape.classList.toggle("fresh", animate);
      this.#shapes.set(key, shape);
    }
  }
}
