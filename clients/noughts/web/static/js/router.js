/** Shows the view that the address names, and keeps Back and Forward working. */

import { TabHistory } from "./history.js";
import { Refusal } from "./net/socket.js";
import { decodePath, sitePath, withPrefix } from "./prefix.js";
import { assign, byId, fill, h } from "./ui/dom.js";
import { complain, setTitle } from "./ui/notices.js";

/**
 * @typedef {object} Services
 * @property {import("./net/connection.js").Connection} server
 * @property {import("./net/games.js").Games} games
 * @property {import("./challenges/challenges.js").Challenges} challenges
 * @property {import("./net/catalog.js").Catalog} catalog
 * @property {import("./tournament/entries.js").Entries} entries
 *
 * @typedef {object} Visit
 * @property {string} subject The path after the view's name, such as a game's id.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the user leaves.
 * @property {(address: string, replace?: boolean) => void} go Opens another address.
 * @property {(address: string, replace?: boolean) => void} relabel Changes only the address. It may
 *   be called at any rate, and the address bar then follows within a second.
 * @property {any} state What the view last kept in this history entry, or null.
 * @property {(state: unknown) => void} keep Keeps a small JSON value for Back, Forward and a reload.
 *   Like `go` and `relabel`, it does nothing once the user has left.
 *
 * @typedef {Services & Visit} Page
 * @typedef {(page: Page) => Promise<Element | string>} View Gives content, or an address to go to.
 */

/** How long a view may take to reach its old height. A later jump would be a surprise. */
const GROWTH_MS = 3000;

/**
 * @param {Record<string, View>} views By first path segment; `home` is the front page.
 * @param {Services} services
 * @param {() => void} moved Called whenever the address has changed.
 * @returns {Visit["go"]}
 */
export function startRouter(views, services, moved) {
  const main = byId("view");
  let visit = new AbortController();
  let shown = "";
  const tab = new TabHistory(moved);
  const absolute = (/** @type {string} */ address) =>
    new URL(withPrefix(address), tab.current.address).href;

  // While a view loads, the page that is scrolled is still that of the entry before.
  function noteScroll() {
    if (!main.hasAttribute("aria-busy")) tab.current.scroll = scrollY;
  }

  /** @type {Visit["relabel"]} */
  function relabel(address, replace = false) {
    if (replace || absolute(address) === tab.current.address) return tab.rename(absolute(address));
    noteScroll();
    tab.open(absolute(address), false);
  }

  /** @type {Visit["go"]} */
  function go(address, replace = false) {
    noteScroll();
    tab.open(absolute(address), replace || absolute(address) === tab.current.address);
    render();
  }

  /**
   * A view's ways to change its history entry, which end when the entry is no longer its own.
   * @param {AbortSignal} signal
   * @returns {Pick<Visit, "go" | "relabel" | "state" | "keep">}
   */
  function entryAccess(signal) {
    return {
      go: (address, replace) => signal.aborted || go(address, replace),
      relabel: (address, replace) => signal.aborted || relabel(address, replace),
      state: tab.current.state,
      keep(state) {
        if (!signal.aborted) tab.current.state = structuredClone(state);
      },
    };
  }

  /**
   * The old view stays until the new one has its data, so that no half-built page is ever seen.
   * @param {number} [scroll] Where the user was, if they have been here before.
   */
  async function render(scroll) {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const url = new URL(tab.current.address);
    const [, first, ...rest] = sitePath(url).split("/");
    const name = first.toLowerCase() || "home";
    const view = Object.hasOwn(views, name) ? views[name] : nowhere;
    const subject = decodePath(rest.join("/").replace(/\/+$/, ""));
    const query = new URLSearchParams(url.search);
    assign(main, { "aria-busy": true });
    const content = await view({
      ...services,
      subject,
      query,
      signal,
      ...entryAccess(signal),
    }).catch((error) => (error instanceof Refusal ? refused(error) : complain(error)));
    if (signal.aborted || !content) return;
    if (typeof content === "string") return go(content, true);
    present(name, content);
    if (scroll !== undefined) scrollBack(scroll, signal);
  }

  /**
   * @param {string} name
   * @param {Element} content
   */
  function present(name, content) {
    const control = name === shown && document.activeElement?.id;
    assign(fill(main, content), { "aria-busy": false });
    // Changing a filter keeps the user's place; anything else starts at the top.
    const kept = control && main.querySelector(`#${CSS.escape(control)}`);
    if (kept instanceof HTMLElement) kept.focus({ preventScroll: true });
    else if (shown) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shown = name;
    for (const link of document.querySelectorAll("[data-views]")) {
      const current = link.getAttribute("data-views")?.split(" ").includes(name);
      assign(link, { "aria-current": current && "page" });
    }
  }

  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.origin !== location.origin) return;
    if (link.hasAttribute("download")) return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("popstate", () => {
    noteScroll();
    tab.arrive();
    render(tab.current.scroll);
  });
  // A phone may discard a hidden tab with no further event.
  for (const name of ["pagehide", "visibilitychange"]) {
    addEventListener(name, () => {
      noteScroll();
      tab.save();
    });
  }
  render(tab.current.scroll);
  return go;
}

/**
 * Scrolls to `top`. If the page is still too short, it tries again as the page grows, until the
 * user does something.
 * @param {number} top
 * @param {AbortSignal} leaving
 */
function scrollBack(top, leaving) {
  const done = new AbortController();
  const signal = AbortSignal.any([leaving, done.signal]);
  const attempt = () => {
    scrollTo(0, top);
    if (scrollY >= top - 1) done.abort();
  };
  const growth = new ResizeObserver(attempt);
  growth.observe(document.body);
  signal.addEventListener("abort", () => growth.disconnect());
  for (const name of ["wheel", "pointerdown", "keydown"])
    addEventListener(name, () => done.abort(), { signal, passive: true });
  setTimeout(() => done.abort(), GROWTH_MS);
  attempt();
}

/** @type {View} */
async function nowhere() {
  throw new Refusal({ code: "not_found", message: "There is no page at this address." });
}

/** @param {Refusal} refusal */
function refused({ code, message }) {
  const title = code === "not_found" ? "Not found" : "That can't be opened";
  setTitle(title);
  return h(
    "div",
    { class: "sheet centred" },
    h("h1", {}, title),
    h("p", { class: "lede" }, message),
    h("a", { class: "button primary", href: "/" }, "Go to the front page"),
  );
}
