/** The card that lies on the board until a friend arrives. */

import { button } from "../ui/controls.js";
import { assign, fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, explainWith } from "../ui/notices.js";
import { qrCode } from "./qr-code.js";

/** @import { Page } from "../router.js" */

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {Page} page
 * @param {string} invite
 */
export function inviteCard({ server, catalog, signal }, invite) {
  const site = (THIS_COMPUTER.test(location.hostname) && catalog.address) || location.origin;
  const url = `${site}/join/${invite}`;
  const link = h("input", {
    id: "invite",
    type: "text",
    readonly: true,
    value: url,
    "aria-label": "Invite link",
    onfocus: () => link.select(),
  });

  async function copyLink() {
    link.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(url))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    write(copy, copied ? "Copied" : "Copy");
    announce(copied ? "Link copied." : "The link is selected. Copy it with your keyboard.");
  }

  async function shareLink() {
    try {
      await navigator.share({ title: "Play Noughts with me", url });
    } catch (error) {
      const closed = error instanceof DOMException && error.name === "AbortError";
      if (!closed) await copyLink();
    }
  }

  const copy = button(["Copy"], copyLink, "primary");
  const share = assign(button([icon("share")], shareLink, "share"), { "aria-label": "Share" });
  const picture = h("div", { class: "qr" });
  const local = THIS_COMPUTER.test(new URL(site).hostname);
  const card = h(
    "div",
    { class: `invite ${local ? "" : "scannable"}` },
    h("h2", {}, "Send this link to a friend"),
    h("div", { class: "joined" }, link, copy, "share" in navigator && share),
    !local && picture,
    h("p", {}, "Or give them the code ", h("code", {}, invite), "."),
    local &&
      h(
        "p",
        { class: "small" },
        "This link works only on this computer. For one that others can open or scan, start the ",
        "server with ",
        h("code", {}, "--host 0.0.0.0"),
        ".",
      ),
  );
  if (!local) {
    server.ask("qr_code", { text: url }, signal).then(
      ({ rows }) => fill(picture, qrCode(rows, "QR code to join this game")),
      explainWith(() => fill(picture, h("p", {}, "There is no QR code for this link."))),
    );
  }
  return card;
}
