/** Shows the view that the address names, and keeps Back and Forward working. */

import { Refusal } from "./net/socket.js";
import { assign, byId, fill, h } from "./ui/dom.js";
import { complain, setTitle } from "./ui/notices.js";

/**
 * @typedef {object} Services
 * @property {import("./net/connection.js").Connection} server
 * @property {import("./net/games.js").Games} games
 * @property {import("./net/catalog.js").Catalog} catalog
 *
 * @typedef {object} Visit
 * @property {string} subject The path after the view's name, such as a game's id.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the user leaves.
 * @property {(address: string, replace?: boolean) => void} go Opens another address.
 * @property {(address: string, replace?: boolean) => void} relabel Changes only the address.
 *
 * @typedef {Services & Visit} Page
 * @typedef {(page: Page) => Promise<Element | string>} View Gives content, or an address to go to.
 */

/**
 * @param {Record<string, View>} views By first path segment; `home` is the front page.
 * @param {Services} services
 * @param {() => void} moved Called whenever the address has changed.
 */
export function startRouter(views, services, moved) {
  const main = byId("view");
  let visit = new AbortController();
  let shown = "";

  /** @type {Visit["relabel"]} */
  function relabel(address, replace = false) {
    const same = new URL(address, location.href).href === location.href;
    history[replace || same ? "replaceState" : "pushState"](null, "", address);
    moved();
  }

  /** @type {Visit["go"]} */
  function go(address, replace = false) {
    relabel(address, replace);
    render();
  }

  // The old view stays until the new one has its data, so that no half-built page is ever seen.
  async function render() {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const [, first, ...rest] = location.pathname.split("/");
    const name = first.toLowerCase() || "home";
    const view = Object.hasOwn(views, name) ? views[name] : nowhere;
    const subject = decode(rest.join("/").replace(/\/+$/, ""));
    const query = new URLSearchParams(location.search);
    assign(main, { "aria-busy": true });
    const content = await view({ ...services, subject, query, signal, go, relabel }).catch(
      (error) => (error instanceof Refusal ? refused(error) : complain(error)),
    );
    if (signal.aborted || !content) return;
    if (typeof content === "string") go(content, true);
    else present(name, content);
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
    if (!link || modified || link.origin !== location.origin) return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("popstate", () => {
    moved();
    render();
  });
  render();
}

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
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
