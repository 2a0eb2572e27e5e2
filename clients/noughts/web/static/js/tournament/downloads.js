/** Saving a tournament's standings as CSV, and its games as a game file. */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/** A browser may ask where to save before it reads the file. */
const KEPT_MS = 60_000;

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function downloads({ server, signal }, feed) {
  /**
   * @param {"standings" | "games"} what
   * @param {string} type
   */
  async function save(what, type) {
    const fields = { tournament: feed.tournament.invite, what };
    let part = await server.ask("export_tournament", fields, signal);
    const texts = [part.text];
    while (typeof part.next === "number") {
      part = await server.ask("export_tournament", { ...fields, start: part.next }, signal);
      texts.push(part.text);
    }
    const href = URL.createObjectURL(new Blob(texts, { type }));
    h("a", { href, download: part.filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    announce(`Downloading ${part.filename}.`);
  }

  const element = h(
    "section",
    { class: "actions downloads", "aria-label": "Downloads" },
    button([icon("download"), "Standings (CSV)"], () => save("standings", "text/csv")),
    button([icon("download"), "Game file"], () => save("games", "application/jsonl")),
  );
  feed.onChange(() => {
    element.hidden = feed.tournament.status === "waiting";
  });
  return element;
}
