/** A position as an SVG picture, at any size. Only what has changed is redrawn, and animates. */

import { assign, fill, svg } from "../ui/dom.js";
import { Layer } from "./layer.js";
import { markAt, patch, ruling, strike, UNIT } from "./marks.js";
import { cellsOf, contains, EMPTY, openRegions } from "./places.js";

/**
 * @typedef {object} Extras
 * @property {string} [id] The game. Marks draw themselves in while it stays the same.
 * @property {boolean} [falls]
 * @property {Move[]} [legal]
 * @property {Cell[][]} [lines]
 * @property {Move | null} [last]
 * @property {boolean} [mistake] Whether to show `last` as a mistake.
 * @property {Move | null} [hint]
 * @property {boolean} [estimated] Whether `mistake` and `hint` are unproved.
 *
 * @typedef {Position & Extras} Scene
 */

export class Picture {
  #ground = svg("g");
  #tints = svg("g");
  #marks = new Layer();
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
    const cells = cellsOf(scene.rows);
    const [width, height] = [cells[0]?.length ?? 1, cells.length || 1];
    const { regions, legal = [], lines = [], falls = false } = scene;
    const animate = scene.id === this.#id;
    this.#id = scene.id;
    assign(this.element, { viewBox: `0 0 ${width * UNIT} ${height * UNIT}` });
    const fine = Math.max(width, height) > 4;
    this.element.classList.toggle("fine", fine);
    this.element.classList.toggle("falls", falls);

    /** @type {Move[]} */
    const all = cells.flatMap((row, y) => row.map((mark, x) => /** @type {Move} */ ([x, y, mark])));
    const open = openRegions(regions, legal);
    fill(
      this.#ground,
      ...open.map((region) => patch("open", area(region))),
      ruling(width, height, fine && !regions.length),
      ...regions.map((region) => patch("gap", area(region), 0)),
      ...regions.map((region) =>
        patch(`outline ${open.includes(region) ? "lit" : ""}`, area(region)),
      ),
      ...(falls || !isRestricted(all, scene, open) ? [] : legal.map(dot)),
    );
    this.#drawTints(scene);
    this.#drawMarks(all, lines, animate);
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
    for (const [key, shape] of this.#marks.shapes)
      shape.classList.toggle("pending", key === `${move}`);
  }

  /** @param {Scene} scene */
  #drawTints({ last, mistake, hint, estimated }) {
    this.#tints.classList.toggle("estimated", Boolean(estimated));
    fill(
      this.#tints,
      last && patch(mistake ? "mistake" : "last", [last[0], last[1]], 10),
      hint && patch("hinted", [hint[0], hint[1]], 10),
      hint && markAt(hint[2], "hint", [hint[0], hint[1]]),
    );
  }

  /**
   * @param {Move[]} all
   * @param {Cell[][]} lines
   * @param {boolean} animate
   */
  #drawMarks(all, lines, animate) {
    const placed = all.filter(([, , mark]) => mark !== EMPTY);
    const build = (/** @type {Move} */ [x, y, mark]) => {
      const shape = markAt(mark, "mark", [x, y]);
      shape.style.setProperty("--row", `${y}`);
      return shape;
    };
    this.#marks.show(
      placed.map((move) => [`${move}`, () => build(move)]),
      animate,
    );
    const struck = new Set(lines.flat().map(String));
    for (const shape of this.#marks.shapes.values()) {
      shape.classList.toggle("aside", struck.size > 0 && !struck.has(shape.dataset.cell ?? ""));
    }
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

/** @param {Move} move */
function dot([x, y]) {
  return svg("circle", { class: "dot", cx: (x + 0.5) * UNIT, cy: (y + 0.5) * UNIT, r: 4 });
}

/** @param {Region} region */
function stamp(region) {
  return markAt(region[4] ?? "", "stamp", area(region));
}

/**
 * Whether some empty cell is out of bounds for a reason that the regions do not show.
 * @param {Move[]} all
 * @param {Scene} scene
 * @param {Region[]} open
 */
function isRestricted(all, { legal = [], regions }, open) {
  const allowed = new Set(legal.map(([x, y]) => `${x},${y}`));
  const shut = regions.filter((region) => !open.includes(region));
  return all.some(
    (cell) =>
      cell[2] === EMPTY &&
      !allowed.has(`${cell[0]},${cell[1]}`) &&
      !shut.some((region) => contains(region, cell)),
  );
}
