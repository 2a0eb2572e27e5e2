/** The card that lies on the board until a friend arrives. */

import { button } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { announce } from "../ui/notices.js";

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;

/** @param {string} invite */
export function inviteCard(invite) {
  const link = h("input", {
    id: "invite",
    type: "text",
    readonly: true,
    value: `${location.origin}/join/${invite}`,
    "aria-label": "Invite link",
    onfocus: () => link.select(),
  });

  async function copyLink() {
    link.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link.value))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    write(copy, copied ? "Copied" : "Copy");
    announce(copied ? "Link copied." : "The link is selected. Copy it with your keyboard.");
  }
  const copy = button(["Copy"], copyLink, "primary");

  const local = "This address works only on this computer. For others, start the server with ";
  return h(
    "div",
    { class: "invite" },
    h("h2", {}, "Send this link to a friend"),
    h("div", { class: "joined" }, link, copy),
    h("p", {}, "Or give them the code ", h("code", {}, invite), "."),
    LOOPBACK.test(location.hostname) &&
      h(
        "p",
        { class: "small" },
        local,
        h("code", {}, "--host 0.0.0.0"),
        " and open its network address.",
      ),
  );
}
