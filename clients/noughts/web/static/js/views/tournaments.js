/** `/tournaments`: the open ones, your own and the finished. `/tournaments/new` makes one. */

import { poll } from "../net/poll.js";
import { findTournament, namesTournament } from "../tournament/address.js";
import { tournamentForm } from "../tournament/form.js";
import { tournamentList } from "../tournament/list.js";
import { textForm } from "../ui/controls.js";
import { every, h } from "../ui/dom.js";
import { setTitle } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */

const REFRESH_MS = 5000;
const GAME_INVITE = /(?:^|\/join\/)((?:[0-9a-z][\s-]*){12})(?:$|[/?#])/i;

/** @type {View} */
export async function tournaments(page) {
  const { server, subject, signal } = page;
  if (subject.toLowerCase() === "new") return tournamentForm(page);
  if (subject) return `/tournament/${encodeURIComponent(subject)}`;
  const ask = () => server.ask("tournaments", {}, signal);
  let lists = await ask();
  const own = section(page, "Your tournaments");
  const open = section(page, "Open and running", "No public tournament is open just now.");
  const finished = section(page, "Finished");

  function draw() {
    own.show(lists.own);
    open.show(lists.open);
    finished.show(lists.finished);
  }

  poll(page, REFRESH_MS, async () => {
    lists = await ask();
    draw();
  });
  every(1000, draw, signal);
  draw();
  setTitle("Tournaments");
  const field = { id: "code", label: "Got a code or a link?", verb: "Open" };
  const code = textForm(field, async (typed) => void page.go(await addressOf(page, typed)));
  const create = h("a", { class: "button primary", href: "/tournaments/new" }, "New tournament");
  return h(
    "div",
    { class: "page narrow" },
    h("div", { class: "heading wrapping" }, h("h1", {}, "Tournaments"), create),
    h("div", { class: "box" }, code),
    ...[own, open, finished].map(({ element }) => element),
  );
}

/**
 * Where a code or a link leads. An invite to a game is taken too.
 * @param {Page} page
 * @param {string} typed
 */
async function addressOf(page, typed) {
  const game = !namesTournament(typed) && GAME_INVITE.exec(typed.trim())?.[1];
  return game ? `/join/${encodeURIComponent(game)}` : findTournament(page, typed);
}

/**
 * @param {Page} page
 * @param {string} title
 * @param {string} [none] Shown while the list is empty. Without it the section is hidden.
 */
function section(page, title, none) {
  const list = tournamentList(page, "ledger");
  const empty = h("p", { class: "empty" }, none);
  const element = h("section", { class: "listing" }, h("h2", {}, title), list.element, empty);
  return {
    element,
    /** @param {TournamentSummary[]} tournaments */
    show(tournaments) {
      list.show(tournaments);
      empty.hidden = list.element.childElementCount > 0;
      list.element.hidden = !empty.hidden;
      element.hidden = !none && !empty.hidden;
    },
  };
}
