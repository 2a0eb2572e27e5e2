/** Beside a game against a friend or a matched opponent: invite, resign and rematch. */

import { button } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/notices.js";
import { clockName } from "./clocks.js";
import { howToPlay } from "./how-to-play.js";
import { inviteCard } from "./invite.js";

/** @import { Page } from "../router.js" */
/** @import { Panel, Switch } from "../views/game.js" */
/** @import { Table } from "./table.js" */
/** @import { Turns } from "./turns.js" */

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Turns} turns
 * @param {Switch} switcher
 * @returns {Panel}
 */
export function contestPanel({ server, go }, table, turns, switcher) {
  /** @type {Game | null} */
  let before = null;
  /** @type {Element | null} */
  let card = null;
  let confirming = false;
  let asked = false;

  /** @param {boolean} now */
  function confirm(now) {
    confirming = now;
    fill(resign, icon("flag"), now ? "Yes, resign" : "Resign");
    resign.classList.toggle("danger", now);
    keep.hidden = !now;
  }

  async function callOff() {
    await server.ask("abort", { game: turns.game.game });
    go("/friend", true);
  }

  /** @param {boolean} accept */
  const answer = (accept) => server.ask("rematch", { game: turns.game.game, accept });
  // These two change their meaning under the pointer, so a double click counts once.
  const resign = button([], ({ detail }) => {
    if (detail > 1) return;
    return confirming ? server.ask("resign", { game: turns.game.game }) : confirm(true);
  });
  const rematch = button([], ({ detail }) => detail > 1 || answer(!asked));
  const keep = button(["Play on"], () => {
    confirm(false);
    resign.focus();
  });
  const cancel = button(["Cancel the invite"], callOff);

  const decline = button(["Decline"], () => answer(false));
  const next = h("a", { class: "button primary" }, "Go to the rematch");
  const another = h("a", { class: "button" });
  const replay = h("a", { class: "more" }, "Replay this game");
  const rules = howToPlay(replay, true);

  /**
   * Says what has become of an offer.
   * @param {Game} game
   * @param {number} me
   */
  function report(game, me) {
    const [mine, theirs] = [game.rematch[me], game.rematch[1 - me]];
    const was = before?.game === game.game ? before.rematch : [false, false];
    const name = game.seats[1 - me]?.name;
    if (theirs && !was[1 - me]) table.advise(`${name} offers a rematch.`);
    else if (mine && !was[me]) table.advise(`Rematch offered. Waiting for ${name}.`);
    else if (!mine && !theirs && was.includes(true)) table.advise("The rematch is off.");
  }

  const actions = h(
    "div",
    { class: "actions" },
    cancel,
    resign,
    keep,
    rematch,
    next,
    decline,
    another,
  );
  return {
    parts: [actions, rules.element],
    update({ game, variant, me }, invite) {
      const seat = me ?? 0;
      const over = game.status === "over";
      const open = over && !game.next && !game.seats.includes(null);
      const offered = game.rematch[1 - seat];
      asked = game.rematch[seat];
      if (game.seq !== before?.seq || game.game !== before.game) confirm(false);
      cancel.hidden = game.status !== "waiting";
      resign.hidden = game.status !== "playing";
      rematch.hidden = !open;
      decline.hidden = !(open && offered);
      another.hidden = !over || !decline.hidden;
      next.hidden = !game.next;
      replay.hidden = !over || !game.history.length;
      write(rematch, asked ? "Withdraw offer" : offered ? "Accept rematch" : "Rematch");
      rematch.classList.toggle("primary", !asked);
      write(another, game.mode === "friend" ? "Invite someone" : "New opponent");
      another.href = game.mode === "friend" ? "/friend" : seekAgain(game);
      next.href = `/game/${game.next}`;
      replay.href = `/replay/${game.game}`;
      rules.show(variant);

      if (game.status !== "waiting") card?.remove();
      else if (invite) card ??= table.frame.appendChild(inviteCard(invite));
      table.board.element.inert = game.status === "waiting";

      const agreed = game.next && before?.game === game.game && !before.next;
      if (open) report(game, seat);
      before = game;
      if (agreed && game.next) switcher.open(game.next, false).catch(complain);
    },
  };
}

/** @param {Game} game */
function seekAgain({ variant, clock }) {
  return `/online?${new URLSearchParams({ seek: variant, clock: clock ? clockName(clock) : "" })}`;
}
