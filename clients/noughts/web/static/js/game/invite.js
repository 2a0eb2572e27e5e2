/** The card that lies on the board until a friend arrives. */

import { h } from "../ui/dom.js";
import { shareable } from "../ui/share.js";

/** @import { Page } from "../router.js" */

const WORDS = { title: "Play Noughts with me", scan: "QR code to join this game" };

/**
 * @param {Page} page
 * @param {string} invite
 */
export function inviteCard(page, invite) {
  const { field, picture, warning } = shareable(page, `/join/${invite}`, WORDS);
  return h(
    "div",
    { class: `invite ${picture ? "scannable" : ""}` },
    h("h2", {}, "Send this link to a friend"),
    field,
    picture,
    h("p", {}, "Or give them the code ", h("code", {}, invite), "."),
    warning,
  );
}
