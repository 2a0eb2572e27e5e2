/** Dragging a mark from one cell to another, with a mouse, a pen or a finger. */

/**
 * @typedef {object} Dragged What a drag works on.
 * @property {() => boolean} canDrag
 * @property {() => void} start
 * @property {(offset: [across: number, down: number]) => void} move In cells.
 * @property {(over: Cell | null) => void} end `over` is null if the drag was cancelled.
 */

/** A press that moves less than this is a click. */
const DRAG_PX = 8;

/**
 * @param {HTMLElement} element A cell of the board.
 * @param {Cell} cell
 * @param {Dragged} dragged
 */
export function allowDrag(element, cell, dragged) {
  /** @type {{id: number, x: number, y: number, moved: boolean} | null} */
  let press = null;
  let justDragged = false;

  /**
   * The cell under the pointer, which may be off the board.
   * @param {PointerEvent} event
   * @returns {Cell}
   */
  function cellUnder({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [across, down] = [(clientX - left) / width, (clientY - top) / height];
    return [cell[0] + Math.floor(across), cell[1] + Math.floor(down)];
  }

  /** @param {PointerEvent} event */
  function pressed({ button, isPrimary, pointerId, clientX, clientY }) {
    if (button !== 0 || !isPrimary || !dragged.canDrag()) return;
    press = { id: pointerId, x: clientX, y: clientY, moved: false };
    element.setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  function moved(event) {
    if (press?.id !== event.pointerId) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.moved && Math.hypot(across, down) < DRAG_PX) return;
    if (!press.moved) dragged.start();
    press.moved = true;
    dragged.move([across / element.offsetWidth, down / element.offsetHeight]);
  }

  /** @param {PointerEvent} event */
  function released(event) {
    if (press?.id !== event.pointerId) return;
    if (press.moved) {
      dragged.end(event.type === "pointerup" ? cellUnder(event) : null);
      // A mouse's drag ends with a click on the cell where it began.
      justDragged = true;
      setTimeout(() => (justDragged = false));
    }
    press = null;
  }

  element.addEventListener("pointerdown", pressed);
  element.addEventListener("pointermove", moved);
  element.addEventListener("pointerup", released);
  element.addEventListener("pointercancel", released);
  element.addEventListener(
    "click",
    (event) => justDragged && event.stopImmediatePropagation(),
    true,
  );
}
