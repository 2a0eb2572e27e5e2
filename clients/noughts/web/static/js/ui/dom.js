/** Building elements. Strings always become text nodes, so nothing here can inject markup. */

import { withPrefix } from "../prefix.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => void)} Attribute */

/**
 * An HTML element. Function attributes such as `onclick` become listeners.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Sets attributes; false, null and undefined remove one. An `href` within the site gets the prefix.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, Attribute>} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, name === "href" ? withPrefix(`${value}`) : `${value}`);
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * Sets an element's text, leaving it alone (and any selection in it) if that is unchanged.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Calls `tick` every `ms` until `signal` aborts.
 * @param {number} ms
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function every(ms, tick, signal) {
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Hands the page's key presses to `pressed`, which returns whether it used the key. Presses that
 * belong to the browser, a text field or a question are left alone. A focused list gets only the
 * keys that are not used, because it would take a shortcut for the first letter of an option.
 * @param {(event: KeyboardEvent) => boolean} pressed
 * @param {AbortSignal} signal
 */
export function onKey(pressed, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.target instanceof Element && event.target.matches("[type=text]")) return;
    if (pressed(event)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}
