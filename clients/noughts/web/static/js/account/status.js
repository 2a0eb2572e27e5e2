/** The notice above every view for a browser that is banned or has been signed out. */

import { hasAccount } from "../net/identity.js";
import { recall, remember } from "../saved.js";
import { button } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { dismissButton } from "../ui/notices.js";
import { signOut } from "./switching.js";

/** @import { Services } from "../router.js" */

/** @param {Services} services */
export function showStatus(services) {
  const { server } = services;
  const slot = byId("identity");
  let drawn = "";

  function dismiss() {
    remember("parting", "");
    byId("view").focus({ preventScroll: true });
    draw();
  }

  function draw() {
    const [{ ban }, parting] = [server, recall("parting")];
    if (drawn === `${ban} ${parting}`) return;
    drawn = `${ban} ${parting}`;
    if (ban !== null) {
      const leave = hasAccount() && button(["Sign out"], () => signOut(services));
      const words = h("p", {}, h("strong", {}, ban), " ", h("br"), "You can still watch.");
      fill(slot, h("div", { class: "notice banner banned" }, words, leave));
    } else if (parting) {
      const back = h("a", { class: "button", href: "/login" }, "Sign in");
      const words = h("p", {}, parting);
      fill(slot, h("div", { class: "notice banner" }, words, back, dismissButton(dismiss)));
    } else fill(slot);
  }

  server.on("ban", draw);
  server.on("online", draw);
  server.on("player", draw);
}
