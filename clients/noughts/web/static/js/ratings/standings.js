/** A leaderboard's rows, which can be brought up to date under the pointer and the focus. */

import { challengeButton } from "../challenges/buttons.js";
import { arrange, isPointedAt } from "../ui/aim.js";
import { assign, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { liveName, nameInWords, profileAddress } from "../ui/names.js";
import { ratingTable, record } from "./table.js";

const PROVISIONAL = "A question mark means too few games to be sure, so these are listed last.";

/**
 * @param {Player} me
 * @param {string} variant
 */
export function standingsTable(me, variant) {
  const body = h("tbody");
  const divider = h(
    "tr",
    { class: "divider" },
    h("td", { colspan: 6 }, h("strong", {}, "Provisional."), " ", PROVISIONAL),
  );
  /** @type {Map<string, ReturnType<typeof row>>} */
  let rows = new Map();

  /**
   * The figures change at once. The order waits if it would move the row under the pointer, so
   * this must be called again from time to time.
   * @param {Standing[]} standings
   */
  function show(standings) {
    const next = new Map(
      standings.map(({ player }) => [player.id, rows.get(player.id) ?? row(player, me, variant)]),
    );
    for (const standing of standings) next.get(standing.player.id)?.show(standing);
    const order = [...next.values()].map(({ element }) => element);
    const unsure = standings.findIndex(({ provisional }) => provisional);
    if (unsure >= 0) order.splice(unsure, 0, divider);

    const present = [...body.rows];
    const pointed = present.findIndex(isPointedAt);
    const dividerAbove = (/** @type {Element[]} */ all) => all.slice(0, pointed).includes(divider);
    const stays = order[pointed] === present[pointed];
    if (pointed >= 0 && !(stays && dividerAbove(order) === dividerAbove(present))) return;
    // A player who has dropped off the page stays at its end for as long as they have the focus.
    for (const [id, old] of rows) {
      if (next.has(id) || !old.element.matches(":focus-within")) continue;
      next.set(id, old);
      old.unrank();
      order.push(old.element);
    }
    rows = next;
    arrange(body, order);
  }

  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    ["Player", "wide"],
  ];
  return { element: ratingTable(columns, body), show };
}

/**
 * @param {Player} player
 * @param {Player} me
 * @param {string} variant
 */
function row(player, me, variant) {
  const own = player.id === me.id;
  const rank = h("td", { class: "rank" });
  const who = liveName(profileAddress(player), own && h("span", { class: "tag" }, "You"));
  const content = [icon("swords"), h("span", {}, "Challenge")];
  const challenge = challengeButton(player, { variant }, content, "challenge");
  const entrant = h("span", { class: "entrant" }, who.element, challenge);
  const name = h("th", { scope: "row" }, entrant);
  const element = h("tr", { class: own && "you" }, rank, name);
  let drawn = "";
  return {
    element,
    /** @param {Standing} standing */
    show(standing) {
      write(rank, `${standing.rank}`);
      if (drawn === JSON.stringify(standing)) return;
      drawn = JSON.stringify(standing);
      who.show(standing.player);
      const label = `Challenge ${nameInWords(standing.player)}`;
      assign(challenge, { "aria-label": label, title: label });
      if (!standing.available && challenge.matches(":focus"))
        who.name.focus({ preventScroll: true });
      challenge.hidden = own || !standing.available;
      while (name.nextSibling) name.nextSibling.remove();
      name.after(...record(standing));
    },
    unrank: () => write(rank, "–"),
  };
}
