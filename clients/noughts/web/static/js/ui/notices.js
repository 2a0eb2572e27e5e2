/** Telling the user things: aloud for screen readers, or in a passing notice. */

import { Refusal } from "../net/socket.js";
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 7000;

let fading = 0;
let [pageTitle, flag] = ["", ""];

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const slot = byId("toast");
  const clear = () => fill(slot);
  const fade = () => {
    clearTimeout(fading);
    fading = setTimeout(() => (slot.matches(":hover, :focus-within") ? fade() : clear()), TOAST_MS);
  };
  fill(slot, h("div", { class: "notice" }, h("p", {}, text), dismissButton(clear)));
  fade();
}

/** @param {() => void} onclick */
export function dismissButton(onclick) {
  const attributes = { type: "button", class: "button dismiss", "aria-label": "Dismiss", onclick };
  return h("button", attributes, icon("cross"));
}

/**
 * A handler for failed commands, which passes a refusal's sentence to `show`. Leaving a view is no
 * failure, and anything else is a bug that belongs in the console.
 * @param {(message: string) => void} show
 */
export function explainWith(show) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Refusal) show(error.message);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  };
}

export const complain = explainWith(toast);

/** @param {string} title */
export function setTitle(title) {
  pageTitle = title;
  writeTitle();
}

/** @param {string} news Takes the place of the page's own title, until it is empty again. */
export function flagTitle(news) {
  flag = news;
  writeTitle();
}

function writeTitle() {
  const title = flag ? `● ${flag}` : pageTitle;
  document.title = title ? `${title} · Noughts` : "Noughts";
}
