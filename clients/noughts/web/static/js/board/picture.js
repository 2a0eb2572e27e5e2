/** A position as an SVG picture, at any size. Only what has changed is redrawn, and animates. */

import { assign, fill, svg } from "../ui/dom.js";
import { Layer } from "./layer.js";
import { MarkLayer } from "./mark-layer.js";
import { markAt, patch, ruling, strike, UNIT } from "./marks.js";
import { cellsOf, contains, EMPTY, isAt, markOn, openRegions, sizeOf } from "./places.js";

/** @import { Scene } from "./scene.js" */

export class Picture {
  #ground = svg("g");
  #tints = svg("g");
  #marks = new MarkLayer();
  #veils = new Layer();
  #stamps = new Layer();
  #strikes = new Layer();
  #ghost = svg("g");
  /** @type {string | undefined} */
  #id;
  element = svg(
    "svg",
    { class: "picture", "aria-hidden": true },
    this.#ground,
    this.#tints,
    this.#strikes.element,
    this.#marks.element,
    this.#veils.element,
    this.#stamps.element,
    this.#ghost,
  );

  /** @param {Scene} scene */
  draw(scene) {
    const { width, height } = sizeOf(scene.rows);
    const { regions, legal = [], lines = [], falls = false } = scene;
    const animate = scene.id === this.#id;
    this.#id = scene.id;
    assign(this.element, { viewBox: `0 0 ${width * UNIT} ${height * UNIT}` });
    const fine = Math.max(width, height) > 4;
    this.element.classList.toggle("fine", fine);
    this.element.classList.toggle("falls", falls);

    const open = openRegions(regions, legal);
    fill(
      this.#ground,
      ...open.map((region) => patch("open", area(region))),
      ruling(width, height, fine && !regions.length),
      ...regions.map((region) => patch("gap", area(region), 0)),
      ...regions.map((region) =>
        patch(`outline ${open.includes(region) ? "lit" : ""}`, area(region)),
      ),
      ...targets(scene, open),
    );
    this.#drawTints(scene);
    this.#marks.show(scene, animate);
    const won = regions.filter((region) => region[4]);
    this.#veils.show(
      won.map((region) => [`${region}`, () => patch("veil", area(region))]),
      animate,
    );
    this.#stamps.show(
      won.map((region) => [`${region}`, () => stamp(region)]),
      animate,
    );
    // A stroke lies under the marks, like a highlighter's, but over the veil of a won region.
    const above = (won.length ? this.#stamps : this.#marks).element;
    if (above.previousSibling !== this.#strikes.element) above.before(this.#strikes.element);
    this.#strikes.show(
      lines.filter((line) => line.length).map((line) => [`${line}`, () => strike(line)]),
      animate,
    );
  }

  /**
   * Shows faintly where a move would go.
   * @param {Move | undefined} move
   */
  preview(move) {
    fill(this.#ghost, move && markAt(move[2], "ghost", [move[0], move[1]]));
  }

  /**
   * Draws a move that is on the board as one that may yet be taken back.
   * @param {Move | null} move
   */
  doubt(move) {
    this.element.classList.toggle("waiting", move !== null);
    this.#marks.doubt(move);
  }

  /**
   * Draws the lifted mark under a pointer that drags it.
   * @param {[across: number, down: number] | null} offset From its cell, in cells.
   */
  carry(offset) {
    this.#marks.carry(offset);
  }

  /** @param {Scene} scene */
  #drawTints({ rows, last, origin, lifted, mistake, hint, estimated }) {
    this.#tints.classList.toggle("estimated", Boolean(estimated));
    fill(
      this.#tints,
      last && origin && patch("last origin", origin, 10),
      last && patch(mistake ? "mistake" : "last", [last[0], last[1]], 10),
      lifted && patch("source", [lifted[0], lifted[1]], 10),
      hint && patch("hinted", [hint[0], hint[1]], 10),
      hint && markOn(rows, hint) !== hint[2] && markAt(hint[2], "hint", [hint[0], hint[1]]),
    );
  }
}

/**
 * A picture that never changes.
 * @param {Scene} scene
 */
export function still(scene) {
  const picture = new Picture();
  picture.draw({ id: "still", ...scene });
  return picture.element;
}

/** @type {(region: Region) => [number, number, number, number]} */
const area = ([x, y, width, height]) => [x, y, width, height];

/**
 * Shows where a move can be made: a ring round each mark that can be picked, and dots on empty
 * cells, unless any of them will do.
 * @param {Scene} scene
 * @param {Region[]} open
 */
function targets(scene, open) {
  const { rows, lifted, falls, legal = [] } = scene;
  const isFree = (/** @type {Move} */ move) => markOn(rows, move) === EMPTY;
  const rings = legal.filter((move) => !isFree(move) && !isAt(move, lifted));
  const dots = lifted || (!falls && isRestricted(scene, open)) ? legal.filter(isFree) : [];
  return [
    ...rings.map(([x, y]) => patch("pickable", [x, y], 10)),
    ...dots.map(([x, y]) =>
      svg("circle", {
        class: "dot",
        cx: (x + 0.5) * UNIT,
        cy: (y + 0.5) * UNIT,
        r: lifted ? 8 : 4,
      }),
    ),
  ];
}

/** @param {Region} region */
function stamp(region) {
  return markAt(region[4] ?? "", "stamp", area(region));
}

/**
 * Whether some empty cell is out of bounds for a reason that the regions do not show.
 * @param {Scene} scene
 * @param {Region[]} open
 */
function isRestricted({ rows, legal = [], regions }, open) {
  const allowed = new Set(legal.map(([x, y]) => `${x},${y}`));
  const shut = regions.filter((region) => !open.includes(region));
  return cellsOf(rows).some((row, y) =>
    row.some(
      (mark, x) =>
        mark === EMPTY &&
        !allowed.has(`${x},${y}`) &&
        !shut.some((region) => contains(region, [x, y])),
    ),
  );
}
