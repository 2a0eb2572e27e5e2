/** What the user is about to press, and ways to change a page without disturbing it. */

import { pager } from "./controls.js";
import { fill, h } from "./dom.js";

/** A touch screen leaves `:hover` on whatever was tapped last, though no finger is there. */
let hovers = true;
for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
  addEventListener(type, (event) => (hovers = event.pointerType !== "touch"), true);
}

/** @param {Element} element */
export function isPointedAt(element) {
  return element.matches(hovers ? ":hover" : ":active");
}

/**
 * Whether the pointer or the focus is on an element or inside it.
 * @param {Element} element
 */
export function isAimedAt(element) {
  return isPointedAt(element) || element.matches(":focus-within");
}

/**
 * Runs `change`, and scrolls so that the control being aimed at stays where it is on screen.
 * @param {() => void} change
 */
export function keepAim(change) {
  const controls = [...document.querySelectorAll("a, button, select")];
  const control = controls.find(isPointedAt) ?? controls.find(isAimedAt);
  const before = control?.getBoundingClientRect().top ?? 0;
  change();
  const moved = control?.isConnected ? control.getBoundingClientRect().top - before : 0;
  if (moved) scrollBy(0, moved);
}

/**
 * Makes `children` the children of `parent`. The one with the focus is never taken out and put
 * back, which would lose the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const present = [...parent.children];
  if (present.length === children.length && present.every((old, n) => old === children[n])) return;
  const focused = children.findIndex((child) => child.contains(document.activeElement));
  if (focused < 0) return void fill(parent, ...children);
  for (const old of present) if (old !== children[focused]) old.remove();
  children[focused].before(...children.slice(0, focused));
  children[focused].after(...children.slice(focused + 1));
}

/**
 * A pager for a list that changes by itself. It stays as it is while it is aimed at, so `show`
 * must be called again from time to time.
 * @param {(page: number) => string} address
 */
export function livePager(address) {
  const element = h("div");
  let shown = "";
  return {
    element,
    /** @param {{page: number, pages: number}} list */
    show(list) {
      const wanted = `${list.page}/${list.pages}`;
      if (wanted === shown || (element.firstChild && isAimedAt(element))) return;
      shown = wanted;
      fill(element, pager(list, address));
    },
  };
}
