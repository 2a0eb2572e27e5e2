/** `/tournament/ID?show=&player=&page=`, by its id or its invite, and `/tournament/ID/projector`. */

import { liveBoards } from "../tournament/boards.js";
import { downloads } from "../tournament/downloads.js";
import { entryBox } from "../tournament/entry-box.js";
import { followTournament } from "../tournament/feed.js";
import { tournamentHeading } from "../tournament/heading.js";
import { invitationBox, projectorLink } from "../tournament/invitation.js";
import { organiserBox } from "../tournament/organiser.js";
import { podium } from "../tournament/podium.js";
import { projector } from "../tournament/projector.js";
import { placeOf, tables } from "../tournament/tables.js";
import { h } from "../ui/dom.js";
import { embedCode } from "../ui/embedding.js";
import { filtered } from "../ui/filters.js";

/** @import { View } from "../router.js" */

/** @type {View} */
export async function tournament(page) {
  const [named, part] = page.subject.split("/");
  if (!named) return "/tournaments";
  if (part?.toLowerCase() === "projector") {
    return projector(page, await followTournament(page, named, 1));
  }
  const place = placeOf(page.query);
  const feed = await followTournament(page, named, place.show === "games" ? 1 : place.page);
  // The address is one that can be passed on, which a private tournament's id is not.
  const path = `/tournament/${feed.tournament.invite}`;
  page.relabel(filtered(path, Object.fromEntries(page.query)), true);
  const { tournament: id, private: unlisted } = feed.tournament;
  const embedding = embedCode(page, "tournament");
  embedding.show(!unlisted && `/tournament/${id}`);
  return h(
    "div",
    { class: "page tournament", "data-tournament": id },
    tournamentHeading(page, feed, projectorLink(feed.tournament)),
    podium(feed),
    h(
      "div",
      { class: "columns" },
      entryBox(page, feed),
      organiserBox(page, feed),
      liveBoards(page, feed),
      tables(page, feed, path),
      invitationBox(page, feed),
      downloads(page, feed),
    ),
    embedding.element,
  );
}
