/** The tab's history: each entry's address, scroll position and what its view has kept. */

import { scoped } from "./prefix.js";

/**
 * @typedef {object} Entry
 * @property {string} id The only part that the browser holds, because it limits writes.
 * @property {string} address Where the address bar is, or is about to be.
 * @property {number} scroll
 * @property {unknown} state
 */

/**
 * Safari throws after 100 changes of address in 30 s. A burst of 20 and then one each 600 ms make
 * 70, which leaves room for the links that are followed meanwhile.
 */
const BURST = 20;
const INTERVAL_MS = 600;
/** Browsers keep no more entries than this for a tab. */
const MOST_ENTRIES = 100;
const STORAGE_KEY = scoped("history");

let forgotten = false;

/** Leaves nothing for the next page to restore, because it will be another player's. */
export function forgetHistory() {
  forgotten = true;
  store([]);
}

export class TabHistory {
  /** @type {Entry[]} Least recently opened first. */
  #entries = load();
  /** How many writes may be made at once, as of `#counted`. */
  #allowance = BURST;
  #counted = performance.now();
  #timer = 0;
  #moved;
  current = this.#find();

  /** @param {() => void} moved Called whenever the address bar has changed. */
  constructor(moved) {
    this.#moved = moved;
    // The browser would scroll before the view has its data.
    history.scrollRestoration = "manual";
    this.#writeSoon();
  }

  /**
   * Opens a fresh entry at once, after the present one or in its place.
   * @param {string} address
   * @param {boolean} replace
   */
  open(address, replace) {
    this.current = this.#remember(fresh(address));
    if (!this.#write(replace ? "replaceState" : "pushState"))
      location[replace ? "replace" : "assign"](address);
  }

  /**
   * Changes the present entry's address: at once, unless it has changed too often lately.
   * @param {string} address
   */
  rename(address) {
    this.current.address = address;
    this.#writeSoon();
  }

  /** Call after Back or Forward. An entry that was left before its last write gets that now. */
  arrive() {
    this.current = this.#find();
    this.#writeSoon();
    this.#moved();
  }

  /** Keeps the entries for a reload, or for a return from another site. */
  save() {
    if (!forgotten) store(this.#entries);
  }

  #find() {
    const known = this.#entries.find(({ id }) => id === history.state?.id);
    return this.#remember(known ?? fresh(location.href));
  }

  /** @param {Entry} entry */
  #remember(entry) {
    const others = this.#entries.filter((other) => other !== entry);
    this.#entries = [...others, entry].slice(-MOST_ENTRIES);
    return entry;
  }

  #writeSoon() {
    clearTimeout(this.#timer);
    if (history.state?.id === this.current.id && location.href === this.current.address) return;
    if (this.#refill() >= 1 && this.#write("replaceState")) return;
    const { id } = history.state ?? {};
    // The browser may move to another entry a moment before it says so.
    const retry = () => history.state?.id === id && this.#writeSoon();
    this.#timer = setTimeout(retry, INTERVAL_MS);
  }

  #refill() {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + (now - this.#counted) / INTERVAL_MS);
    this.#counted = now;
    return this.#allowance;
  }

  /**
   * Gives whether the browser took it. Past their limits some throw, and others do nothing.
   * @param {"pushState" | "replaceState"} method
   */
  #write(method) {
    const { id, address } = this.current;
    clearTimeout(this.#timer);
    this.#allowance = Math.max(0, this.#refill() - 1);
    try {
      history[method]({ id }, "", address);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
    }
    const taken = history.state?.id === id && location.href === address;
    if (taken) this.#moved();
    return taken;
  }
}

/**
 * @param {string} address
 * @returns {Entry}
 */
function fresh(address) {
  // `crypto.randomUUID` is missing from a page that is served over plain HTTP.
  return { id: Math.random().toString(36).slice(2), address, scroll: 0, state: null };
}

/** @param {Entry[]} entries */
function store(entries) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(entries));
  } catch {
    // Without storage, a reload starts at the top of the page.
  }
}

/** @returns {Entry[]} */
function load() {
  try {
    const entries = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
    return entries.filter((/** @type {Entry} */ { address }) =>
      address.startsWith(location.origin),
    );
  } catch {
    return [];
  }
}
