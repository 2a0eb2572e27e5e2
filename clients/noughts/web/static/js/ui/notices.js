/** Telling the user things: aloud for screen readers, or in a passing notice. */

import { Refusal } from "../net/socket.js";
import { byId, fill, h } from "./dom.js";

let fading = 0;

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  fill(byId("toast"), h("p", { class: "notice" }, text));
  clearTimeout(fading);
  fading = setTimeout(() => fill(byId("toast")), 7000);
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
  document.title = title ? `${title} · Noughts` : "Noughts";
}
