/**
 * A list in which nothing moves. An item keeps its slot for as long as it is listed. When it goes,
 * the slot says so for a moment and for as long as it is aimed at, and only then is it free for
 * another item. Free slots at the end are removed.
 */

import { isAimedAt } from "./aim.js";
import { every } from "./dom.js";

/** A finger gives no warning of where it will land, so it is given time to see the change. */
const NOTICE_MS = 2000;

/**
 * @template T
 * @typedef {object} Entry How an item is drawn. Its element has the class `free` once it may go.
 * @property {HTMLElement} element
 * @property {(item: T) => void} show
 * @property {() => void} leave Shows that the item has gone. `show` follows if it comes back.
 */

/** @template T */
export class Slots {
  /** @type {{key: string, entry: Entry<T>, left: number | null}[]} */
  #slots = [];
  /** @type {Map<string, T>} */
  #items = new Map();
  #parent;
  #build;
  #room;

  /**
   * @param {HTMLElement} parent
   * @param {(item: T) => Entry<T>} build
   * @param {AbortSignal} signal
   * @param {() => number} room How many slots there may be now.
   */
  constructor(parent, build, signal, room) {
    this.#parent = parent;
    this.#build = build;
    this.#room = room;
    every(250, () => this.#settle(), signal);
  }

  /** The keys that have a slot, including those that have gone and are not yet replaced. */
  keys() {
    return this.#slots.map(({ key }) => key);
  }

  /** @param {Map<string, T>} items By key. Those that come first get a slot first. */
  show(items) {
    this.#items = items;
    for (const slot of this.#slots) {
      const item = items.get(slot.key);
      if (item !== undefined) {
        slot.left = null;
        slot.entry.element.classList.remove("free");
        slot.entry.show(item);
      } else if (slot.left === null) {
        slot.left = performance.now();
        slot.entry.leave();
      }
    }
    this.#settle();
  }

  /** Forgets every slot, for a change that the user has asked for. */
  clear() {
    for (const { entry } of this.#slots.splice(0)) entry.element.remove();
  }

  #settle() {
    const slots = this.#slots;
    const isFree = (/** @type {(typeof slots)[0]} */ { entry, left }) =>
      left !== null && performance.now() - left >= NOTICE_MS && !isAimedAt(entry.element);
    const held = new Set(this.keys());
    for (const [key, item] of this.#items) {
      if (held.has(key)) continue;
      const free = slots.findIndex(isFree);
      if (free < 0 && slots.length >= this.#room()) break;
      const entry = this.#build(item);
      entry.show(item);
      if (free < 0) this.#parent.append(entry.element);
      else slots[free].entry.element.replaceWith(entry.element);
      slots[free < 0 ? slots.length : free] = { key, entry, left: null };
    }
    for (const slot of slots) if (isFree(slot)) slot.entry.element.classList.add("free");
    while (slots.length && isFree(slots[slots.length - 1])) slots.pop()?.entry.element.remove();
  }
}

/**
 * Stops a list from getting shorter while the page is scrolled, because the browser would then
 * scroll up, and everything on screen would move.
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
export function holdHeight(list, signal) {
  const hold = () => {
    list.style.minHeight = scrollY > 0 ? `${list.getBoundingClientRect().height}px` : "";
  };
  const growth = new ResizeObserver(hold);
  growth.observe(list);
  addEventListener("scroll", hold, { signal, passive: true });
  signal.addEventListener("abort", () => growth.disconnect());
}
