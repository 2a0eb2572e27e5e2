/** What only the organiser can do: start a tournament, end it, and remove an entrant. */

import { button } from "../ui/controls.js";
import { byId, h, write } from "../ui/dom.js";
import { nameInWords } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/**
 * Whether this is the player's own tournament, and not yet over.
 * @param {Page} page
 * @param {Feed} feed
 */
export function isInCharge({ server }, { tournament }) {
  return tournament.organiser.id === server.player.id && tournament.status !== "over";
}

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function startButton(page, feed) {
  const { tournament } = feed.tournament;
  const start = () => page.server.ask("start_tournament", { tournament }, page.signal);
  const element = button(["Start now"], start, "primary");
  feed.onChange(() => {
    const hidden = !isInCharge(page, feed) || feed.tournament.status !== "waiting";
    if (hidden && element.matches(":focus")) byId("view").focus({ preventScroll: true });
    element.hidden = hidden;
  });
  return element;
}

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function organiserBox(page, feed) {
  const { server, signal } = page;

  async function finish() {
    const { tournament, status } = feed.tournament;
    const agreed = await askFirst({
      title: "End the tournament?",
      text:
        status === "waiting"
          ? "It has not started, and it cannot be opened again."
          : "The standings become final as they are. Games in progress will not count.",
      yes: "Yes, end it",
      no: "Keep it going",
      danger: true,
      signal,
    });
    if (!agreed) return;
    await server.ask("end_tournament", { tournament }, signal);
    byId("view").focus({ preventScroll: true });
  }

  const advice = h("p", { class: "small" });
  const element = h(
    "section",
    { class: "box organising" },
    h("h2", {}, "You are the organiser"),
    advice,
    h("div", { class: "actions" }, startButton(page, feed), button(["End"], finish)),
  );
  feed.onChange(() => {
    const { status, starts } = feed.tournament;
    const waiting = starts ? "It starts by itself, or sooner." : "Start it when everyone is in.";
    write(advice, status === "waiting" ? waiting : "It runs to its end without you.");
    element.hidden = !isInCharge(page, feed);
  });
  return element;
}

/**
 * @param {Page} page
 * @param {Feed} feed
 * @param {TournamentStanding} standing
 */
export async function removeEntrant({ server, signal }, { tournament: { tournament } }, standing) {
  const name = nameInWords(standing.player);
  const agreed = await askFirst({
    title: `Remove ${name}?`,
    text: "They leave the standings, and cannot join this tournament again.",
    yes: "Yes, remove",
    no: "Keep them",
    danger: true,
    signal,
  });
  if (!agreed) return;
  await server.ask("remove_entrant", { tournament, player: standing.player.id }, signal);
  announce(`${name} has been removed.`);
}
