/** The quiet suggestion to register, for a guest who has something to lose. */

import { h } from "../ui/dom.js";

/** @param {string} what As in "your rating". */
export function registerHint(what) {
  return h(
    "p",
    { class: "small register-hint" },
    `You are a guest, so only this browser knows ${what}. `,
    h("a", { href: "/register" }, "Register"),
    " to keep everything.",
  );
}
