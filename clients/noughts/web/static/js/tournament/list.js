/** Tournaments in a list, and the front page's row of them. */

import { poll } from "../net/poll.js";
import { isAimedAt } from "../ui/aim.js";
import { h } from "../ui/dom.js";
import { date, plural } from "../ui/format.js";
import { keyedList } from "../ui/keyed.js";
import { nameInWords } from "../ui/names.js";
import { explainWith } from "../ui/notices.js";
import { stage, terms } from "./words.js";

/** @import { Page } from "../router.js" */

const FRONT_PAGE = { most: 3, refreshMs: 10_000 };

/**
 * Its rows stay as they are while one is aimed at, so `show` must be called again from time to time.
 * @param {Page} page
 * @param {string} kind The list's class.
 */
export function tournamentList({ catalog }, kind) {
  const element = h("ul", { class: `tournaments ${kind}` });
  const rows = keyedList(element, row);
  let order = "";
  return {
    element,
    /** @param {TournamentSummary[]} tournaments */
    show(tournaments) {
      const wanted = tournaments.map(({ tournament }) => tournament).join();
      if (wanted !== order && isAimedAt(element)) return;
      order = wanted;
      rows(tournaments.map((one) => ({ name: one.tournament, one, about: terms(one, catalog) })));
    },
  };
}

/** @param {{name: string, one: TournamentSummary, about: string}} item */
function row({ one, about }) {
  const others = one.winner_count - one.winners.length;
  const named = one.winners.map(nameInWords).join(", ");
  const winners = others > 0 ? `${named} and ${others} more` : named;
  const state = one.ended ? date(one.ended) : stage(one);
  const facts = [state, plural(one.total, "entrant"), winners && `Won by ${winners}`];
  const link = h(
    "a",
    { href: `/tournament/${one.tournament}`, "data-status": one.status },
    h("bdi", { class: "name" }, one.name),
    " ",
    h("span", { class: "small" }, about),
    " ",
    h("span", { class: "small state" }, facts.filter(Boolean).join(" · ")),
  );
  return h("li", {}, link);
}

/**
 * The front page's section. It has one height, whatever it lists.
 * @param {Page} page
 */
export function openTournaments(page) {
  const list = tournamentList(page, "row");
  const create = h("a", { class: "more", href: "/tournaments/new" }, "Hold a tournament");
  const none = h("p", { class: "none-open", hidden: true }, "None is open just now. ", create);
  const all = h("a", { class: "more", href: "/tournaments" }, "See all, or enter a code");

  async function refresh() {
    const { open, own } = await page.server.ask("tournaments", {}, page.signal);
    const unfinished = [...own.filter(({ status }) => status !== "over"), ...open];
    const distinct = new Map(unfinished.map((one) => [one.tournament, one]));
    list.show([...distinct.values()].slice(0, FRONT_PAGE.most));
    none.hidden = list.element.childElementCount > 0;
  }

  refresh().catch(explainWith(() => {}));
  poll(page, FRONT_PAGE.refreshMs, refresh);
  return h(
    "section",
    {},
    h("div", { class: "heading" }, h("h2", {}, "Tournaments"), all),
    h("div", { class: "open-tournaments" }, list.element, none),
  );
}
