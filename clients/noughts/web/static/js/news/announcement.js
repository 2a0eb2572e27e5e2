/** The operator's message to everyone, at the foot of the window. The page never moves for it. */

import { recall, remember } from "../saved.js";
import { isProjecting } from "../tournament/escort.js";
import { byId, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { dismissButton } from "../ui/notices.js";

/** @import { Connection } from "../net/connection.js" */

/** How long its button ignores presses after it appears, because they were aimed at the page. */
const SETTLE_MS = 500;
/** One that still stands is sent again after a reconnection. By now it would have come. */
const REPEAT_MS = 3000;
/** A timer of more than 24 days would fire at once. */
const LONGEST_MS = 2 ** 31 - 1;

/** @param {Connection} server */
export function showAnnouncements(server) {
  const slot = byId("announcement");
  /** The id of the last one, which may have been dismissed. */
  let latest = "";
  let ending = 0;
  let doubted = false;

  function hide() {
    if (slot.contains(document.activeElement)) byId("view").focus({ preventScroll: true });
    fill(slot);
  }

  function end() {
    latest = "";
    hide();
  }

  /** @param {Events["announcement"]} event */
  function show({ announcement, text }) {
    const dismiss = dismissButton(() => {
      remember("announcement", announcement);
      hide();
    });
    // The focus, and so a tap, opens words that account.css has cut short beside a board.
    const words = h("p", { tabindex: 0, dir: "auto" }, text);
    const label = h("span", { class: "unseen" }, "Announcement: ");
    const banner = h(
      "div",
      { class: "notice banner settling" },
      icon("bell"),
      label,
      words,
      dismiss,
    );
    fill(slot, banner);
    setTimeout(() => banner.classList.remove("settling"), SETTLE_MS);
  }

  server.on("announcement", (event) => {
    const { announcement, text, seconds } = event;
    doubted = false;
    clearTimeout(ending);
    if (!text) return end();
    ending = setTimeout(end, Math.min(seconds * 1000, LONGEST_MS));
    if (announcement === latest) return;
    latest = announcement;
    // What the teacher has dismissed in another tab is still news to the room.
    if (announcement === recall("announcement") && !isProjecting()) hide();
    else show(event);
  });
  server.on("offline", () => (doubted = true));
  server.on("online", () => setTimeout(() => doubted && server.online && end(), REPEAT_MS));

  const measure = () => document.body.style.setProperty("--announcement", `${slot.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(slot);
}
