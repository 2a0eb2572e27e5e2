/**
 * Beside a game against a friend or a matched opponent. Each action has a place of its own and is
 * disabled there when it does not apply, so that the opponent cannot put another under the pointer.
 */

import { challengeButtons } from "../challenges/buttons.js";
import { challengeCard } from "../challenges/card.js";
import { recall } from "../saved.js";
import { button, enable } from "../ui/controls.js";
import { assign, h, write } from "../ui/dom.js";
import { complain } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";
import { clockName } from "./clocks.js";
import { howToPlay } from "./how-to-play.js";
import { inviteCard } from "./invite.js";
import { phrases } from "./phrases.js";
import { rematchControls } from "./rematch.js";
import { resignControls } from "./resign.js";

/** @import { Page } from "../router.js" */
/** @import { Panel, Switch } from "../views/game.js" */
/** @import { Table } from "./table.js" */
/** @import { Turns } from "./turns.js" */

/** How long a board that was covered stays deaf, so that a press meant for its cover plays no move. */
const UNCOVERING_MS = 700;

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Turns} turns
 * @param {Switch} switcher
 * @returns {Panel}
 */
export function contestPanel(page, table, turns, switcher) {
  /** @type {Game | null} */
  let before = null;
  /** @type {Element | null} */
  let card = null;
  /** @type {ReturnType<typeof challengeCard> | null} */
  let challenge = null;
  /** Aborts when the game stops waiting, which settles any question about that. */
  const waited = new AbortController();

  async function callOff() {
    const { game, seats } = turns.game;
    const unused = seats.includes(null);
    const agreed = await askFirst({
      title: unused ? "Cancel the invite?" : "Call off the game?",
      text: "Its link and code will stop working, also for anyone who already has them.",
      yes: unused ? "Yes, cancel it" : "Yes, call it off",
      no: "Keep waiting",
      danger: true,
      signal: AbortSignal.any([page.signal, waited.signal]),
    });
    if (!agreed) return;
    await page.server.ask("abort", { game });
    page.go("/friend", true);
  }

  function stopWaiting() {
    // There is no telling where a finger is heading.
    const touch = matchMedia("(hover: none)").matches;
    const aimedAt = document.querySelector("dialog[open], .invite:hover") || (touch && card);
    const wake = () => assign(table.board.element, { inert: false });
    if (aimedAt) setTimeout(wake, UNCOVERING_MS);
    else wake();
    waited.abort();
  }

  /**
   * Covers the board of a game that has one player, with its invite or its challenge.
   * @param {Game} game
   * @param {string | null | undefined} invite
   */
  function cover(game, invite) {
    const unused = game.seats.includes(null);
    if (unused && game.challenged) {
      challenge ??= challengeCard(page, game, game.challenged);
      challenge.show(game);
      card ??= table.frame.appendChild(challenge.element);
    } else if (unused && invite && game.status === "waiting") {
      card ??= table.frame.appendChild(inviteCard(page, invite));
    } else {
      if (card?.contains(document.activeElement)) table.focusDetail();
      card?.remove();
    }
  }

  const resigning = resignControls(page, turns);
  const rematch = rematchControls(page, table, turns);
  const talk = phrases(page, table);
  const cancel = button([], callOff, "wide");
  const next = h("a", { class: "button primary" }, "Go to the rematch");
  const another = h("a", { class: "button", role: "link" });
  const replay = h("a", { class: "more" }, "Replay this game");
  const rules = howToPlay(replay, true);
  table.tools.append(...talk.parts);
  table.answers.append(resigning.question, ...rematch.answers);

  const row = [resigning.resign, cancel, rematch.ask, next, another];
  const actions = h("div", { class: "actions contest" }, ...row);
  const opponent = challengeButtons(page.server.player);
  return {
    parts: [actions, opponent.element, rules.element],
    update(telling, invite) {
      const { game, variant, me } = telling;
      const [waiting, over] = [game.status === "waiting", game.status === "over"];
      const unused = game.seats.includes(null);
      const agreed = before?.game === game.game && !before.next ? game.next : null;
      before = game;
      resigning.show(game, me ?? 0);
      table.note(rematch.show(game, me ?? 0));
      talk.show(telling);
      rules.show(variant);
      opponent.show(game);

      // A challenge has its buttons on its card.
      actions.hidden = unused && Boolean(game.challenged);
      cancel.hidden = !waiting;
      write(cancel, unused ? "Cancel the invite" : "Call off the game");
      next.hidden = !game.next || agreed !== null;
      assign(next, { href: `/game/${game.next}` });
      rematch.ask.hidden = waiting || !next.hidden;
      another.hidden = waiting;
      const onward = game.mode === "friend" ? "/friend" : seekAgain(game);
      write(another, game.mode === "friend" ? "Invite someone" : "New opponent");
      enable(assign(another, { href: over && onward, tabindex: !over && -1 }), over);
      replay.hidden = !over || !game.history.length;
      assign(replay, { href: `/replay/${game.game}` });

      if (waiting || actions.hidden) table.board.element.inert = true;
      else if (!waited.signal.aborted) stopWaiting();
      cover(game, invite);
      if (agreed) switcher.open(agreed, false).catch(complain);
    },
  };
}

/**
 * The address of the search that found this game, or else of one for its variant.
 * @param {Game} game
 */
function seekAgain({ variant, clock }) {
  const search = recall("search") ?? "";
  const seek = search.split(",").includes(variant) ? search : variant;
  return `/online?${new URLSearchParams({ seek, clock: clock ? clockName(clock) : "" })}`;
}
