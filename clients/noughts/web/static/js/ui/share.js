/** A link for other people: a field with Copy and Share, and its QR code. */

import { qrCode } from "../game/qr-code.js";
import { SITE } from "../prefix.js";
import { button } from "./controls.js";
import { assign, fill, h, write } from "./dom.js";
import { icon } from "./icons.js";
import { announce, explainWith } from "./notices.js";

/** @import { Page } from "../router.js" */

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * Where others reach this site, prefix included.
 * @param {Page["catalog"]} catalog
 */
export function siteAddress({ address }) {
  return (THIS_COMPUTER.test(location.hostname) && address) || SITE;
}

/**
 * If only this computer can open the link, `picture` is null and `warning` says so.
 * @param {Page} page
 * @param {string} path
 * @param {{title: string, scan: string}} words For the Share sheet, and the QR code's label.
 */
export function shareable({ server, catalog, signal }, path, { title, scan }) {
  const site = siteAddress(catalog);
  const url = `${site}${path}`;
  const local = THIS_COMPUTER.test(new URL(site).hostname);
  const picture = local ? null : h("div", { class: "qr" });
  if (picture) {
    server.ask("qr_code", { text: url }, signal).then(
      ({ rows }) => fill(picture, qrCode(rows, scan)),
      explainWith(() => fill(picture, h("p", {}, "There is no QR code for this link."))),
    );
  }
  return { site, url, field: linkField(url, title), picture, warning: local ? warning() : null };
}

function warning() {
  return h(
    "p",
    { class: "small" },
    "This link works only on this computer. For one that others can open or scan, start the ",
    "server with ",
    h("code", {}, "--host 0.0.0.0"),
    ".",
  );
}

/**
 * A field that cannot be edited, with a button that copies it.
 * @param {string} id
 * @param {string} label
 * @param {string} verb
 * @param {string} [kind] The button's class.
 */
export function copyField(id, label, verb, kind) {
  const onfocus = () => input.select();
  const input = h("input", { id, type: "text", readonly: true, "aria-label": label, onfocus });

  async function copy() {
    input.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(input.value))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    write(control, copied ? "Copied" : verb);
    announce(copied ? `${label} copied.` : `${label} selected. Copy it with your keyboard.`);
  }

  const control = button([verb], copy, kind);
  return { element: h("div", { class: "joined" }, input, control), input, copy };
}

/**
 * @param {string} url
 * @param {string} title
 */
function linkField(url, title) {
  const { element, input, copy } = copyField("invite", "Invite link", "Copy", "primary");

  async function shareLink() {
    try {
      await navigator.share({ title, url });
    } catch (error) {
      const closed = error instanceof DOMException && error.name === "AbortError";
      if (!closed) await copy();
    }
  }

  assign(input, { value: url });
  const share = assign(button([icon("share")], shareLink, "share"), { "aria-label": "Share" });
  if ("share" in navigator) element.append(share);
  return element;
}
