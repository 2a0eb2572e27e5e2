/**
 * Drops the second press of a double click, a double tap or a held key, unless it lands on the
 * control that the first did, and that control still says the same. This holds across views.
 *
 * A board counts as one control. So does an element with `data-steps="NAME"`, even if it is built
 * anew between the presses.
 */

const CONTROLS = "a, button, input, select, label, summary, [role=slider]";
const AREAS = ".board, [data-steps]";
/** A mouse's clicks are counted by the system, but not every browser counts taps, and none keys. */
const QUICK_MS = 350;
const FINGER_PX = 30;

/** @typedef {{control: Element | string | null, words: string}} Aim */

/**
 * @param {Event} event
 * @returns {Aim}
 */
function aimOf({ target }) {
  if (!(target instanceof Element)) return { control: null, words: "" };
  const area = target.closest(AREAS);
  if (area) return { control: area.getAttribute("data-steps") ?? area, words: "" };
  const found = target.closest(CONTROLS);
  const control = found instanceof HTMLLabelElement ? found.control : found;
  const words = [control?.ariaLabel ?? control?.textContent, control?.getAttribute("href")];
  return { control, words: words.join() };
}

export function guardSecondPresses() {
  /** @type {(Aim & {time: number, x: number, y: number}) | null} The last press that counted. */
  let first = null;
  let touch = false;
  /** Whether the pointer's present press began as a quick second tap. */
  let secondTap = false;

  /** @param {Event} event */
  function strays(event) {
    const { control, words } = aimOf(event);
    return first !== null && (control !== first.control || words !== first.words);
  }

  /** @param {Event} event */
  const isQuick = (event) => first !== null && event.timeStamp - first.time < QUICK_MS;

  /** @param {Event} event */
  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {PointerEvent} event */
  function pointed(event) {
    const moved = first ? Math.hypot(event.clientX - first.x, event.clientY - first.y) : 0;
    touch = event.pointerType !== "mouse";
    secondTap = touch && isQuick(event) && moved < FINGER_PX;
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    // A script's click is a shortcut key at work.
    if (!event.isTrusted) return;
    const byKey = event.detail === 0;
    const aim = aimOf(event);
    let second = touch ? secondTap : event.detail > 1;
    if (byKey) second = isQuick(event) && aim.control === first?.control;
    // Two neighbours in a row of choices are both in sight, and a finger is quick between them.
    const neighbour = touch && first?.control instanceof Element && isBeside(first.control, aim);
    if (second && !neighbour && strays(event)) drop(event);
    else if (event.type === "click") {
      first = { ...aim, time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  }

  /** @param {KeyboardEvent} event */
  function held(event) {
    const presses = event.key === "Enter" || event.key === " ";
    if (!presses || !event.repeat) return;
    const { control } = aimOf(event);
    const typing = control instanceof Element && control.matches("[type=text], [type=password]");
    if (control && !typing && strays(event)) drop(event);
  }

  addEventListener("pointerdown", pointed, true);
  // A list opens, and the focus moves, as the button goes down.
  addEventListener("mousedown", clicked, true);
  addEventListener("click", clicked, true);
  addEventListener("keydown", held, true);
}

/**
 * @param {Element} pressed
 * @param {Aim} aim
 */
function isBeside(pressed, { control }) {
  const row = pressed.closest(".chips, .segments");
  return control instanceof Element && Boolean(row?.contains(control));
}
