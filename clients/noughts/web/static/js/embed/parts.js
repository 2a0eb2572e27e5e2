/** What the embeds have in common. */

import { Refusal } from "../net/socket.js";
import { assign, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The server shows a private tournament to whoever has its invite, and its games to whoever has
 * their ids. An embed refuses both, because its address is there for all to read.
 */
export const PRIVATE = new Refusal({ code: "forbidden", message: "It is private." });

/** The link out of the frame. The site's other pages refuse frames, so it opens a new tab. */
export function fullPageLink() {
  const attributes = { class: "full-page", target: "_blank", rel: "noopener" };
  const element = h("a", attributes, h("span", {}, "Noughts"), icon("arrow"));
  return {
    element,
    /** @type {(href: string, what: string) => void} */
    point(href, what) {
      const label = `Open ${what} on Noughts, in a new tab`;
      assign(element, { href, "aria-label": label, title: label });
    },
  };
}

/**
 * Has a screen reader announce an element's changes only while this frame has the focus. A page
 * may have a dozen embeds, which would all talk over its own text.
 * @template {Element} E
 * @param {E} element
 */
export function spokenWhileFocused(element) {
  const update = () => assign(element, { "aria-live": document.hasFocus() ? "polite" : "off" });
  addEventListener("focus", update);
  addEventListener("blur", update);
  update();
  return assign(element, { "aria-atomic": true });
}
