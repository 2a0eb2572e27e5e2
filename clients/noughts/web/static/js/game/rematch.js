/** Offering, accepting and declining a rematch, and saying what became of an offer. */

import { button, enable } from "../ui/controls.js";
import { write } from "../ui/dom.js";
import { isErased } from "../ui/names.js";
import { withRoom } from "./kept.js";

/** @import { Page } from "../router.js" */
/** @import { Table } from "./table.js" */
/** @import { Turns } from "./turns.js" */

/**
 * `ask` only ever says yes to a rematch, and `answers` only ever say no, so that nothing which the
 * opponent does can turn a press into its opposite.
 * @param {Page} page
 * @param {Table} table
 * @param {Turns} turns
 */
export function rematchControls(page, table, turns) {
  const { server, signal } = page;
  /** Whether an offer of ours stands. */
  let offered = false;
  /** Whether one is on its way. */
  let offering = false;
  /** The game in which an offer was last seen to stand. An older offer's end is no news. */
  let witnessed = "";

  async function accept() {
    const { game } = turns.game;
    offering = true;
    witnessed = game;
    await withRoom(page, () => server.ask("rematch", { game, accept: true }, signal)).finally(
      () => {
        offering = false;
      },
    );
  }

  function refuse() {
    table.focusDetail();
    return server.ask("rematch", { game: turns.game.game, accept: false });
  }

  // The server sees a player disconnect, but not go to another page.
  function leave() {
    if (offered || offering) server.tell("rematch", { game: turns.game.game, accept: false });
  }
  signal.addEventListener("abort", leave);
  addEventListener("pagehide", leave, { signal });

  const ask = button([], accept);
  const decline = button(["Decline"], refuse, "small");
  const withdraw = button(["Withdraw offer"], refuse, "small");
  return {
    ask,
    answers: [decline, withdraw],
    /**
     * Gives the offer's state in words, or "".
     * @param {Game} game
     * @param {number} me
     */
    show(game, me) {
      const other = game.seats[1 - me];
      const open = game.status === "over" && !game.next && !!other && !isErased(other);
      const invited = open && game.rematch[1 - me];
      offered = open && game.rematch[me];
      write(ask, offered ? "Offered" : invited ? "Accept rematch" : "Rematch");
      enable(ask, open && !offered);
      ask.classList.toggle("primary", open && !offered);
      decline.hidden = !invited;
      withdraw.hidden = !offered;
      if (offered || invited) witnessed = game.game;
      return open && witnessed === game.game ? offerInWords(game, me) : "";
    },
  };
}

/**
 * @param {Game} game
 * @param {number} me
 */
function offerInWords({ seats, rematch, offer_ended: ended }, me) {
  const { name, away } = seats[1 - me] ?? {};
  if (rematch[1 - me]) return `${name} offers a rematch.`;
  if (rematch[me]) {
    const absent = typeof away === "number";
    return `Rematch offered. ${absent ? `${name} seems to have left.` : `Waiting for ${name}.`}`;
  }
  const mine = ended?.seat === me;
  /** @type {Partial<Record<string, string>>} */
  const reasons = {
    declined: `${mine ? "You" : name} declined the rematch${ended?.text ? `: ${ended.text}` : "."}`,
    withdrawn: mine ? "You withdrew your offer." : `${name} withdrew the offer of a rematch.`,
    left: mine
      ? "The offer ended while you were away."
      : `${name} has left, so there is no rematch.`,
  };
  return reasons[ended?.reason ?? ""] ?? "The rematch is off.";
}
