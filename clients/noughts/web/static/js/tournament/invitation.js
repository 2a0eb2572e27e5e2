/** How others get into a tournament: its code, link and QR code. */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shareable } from "../ui/share.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/**
 * @param {Page} page
 * @param {LiveTournament} tournament
 */
export function tournamentLink(page, { name, invite }) {
  const words = { title: name, scan: "QR code to join this tournament" };
  return shareable(page, `/tournament/${invite}`, words);
}

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function invitationBox(page, feed) {
  const { invite, allow } = feed.tournament;
  const { url, field, picture, warning } = tournamentLink(page, feed.tournament);
  const code = h(
    "div",
    {},
    h("h2", {}, "Invite others"),
    h("p", { class: "small" }, "They scan, open the link, or type this code under Tournaments."),
    h("code", { id: "tournament-code" }, invite),
  );
  const forBots = h(
    "details",
    {},
    h("summary", {}, "Enter a bot"),
    h("code", {}, `noughts bot my_bot.py --tournament ${url}`),
  );
  const element = h(
    "section",
    { class: "box invitation" },
    h("div", { class: "scan" }, code, picture),
    field,
    warning,
    allow !== "people" && forBots,
  );
  feed.onChange(() => {
    element.hidden = feed.tournament.status === "over";
  });
  return element;
}

/** @param {LiveTournament} tournament */
export function projectorLink({ invite }) {
  const href = `/tournament/${invite}/projector`;
  return h("a", { class: "button small", href }, icon("tv"), "Projector");
}
