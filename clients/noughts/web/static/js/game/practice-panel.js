/** Beside a game against the computer or on one screen: hint, undo, scoreboard and set-up. */

import { button, enable } from "../ui/controls.js";
import { assign, h, onKey, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, explainWith } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";
import { howToPlay } from "./how-to-play.js";
import { describe, isBegun, withRoom } from "./kept.js";
import { openPractice, playableSetup, setupOf } from "./practice.js";
import { scoreboard } from "./scoreboard.js";
import { setupControls } from "./setup.js";

/** @import { Page } from "../router.js" */
/** @import { Panel, Switch } from "../views/game.js" */
/** @import { Setup } from "./practice.js" */
/** @import { Table } from "./table.js" */
/** @import { Turns } from "./turns.js" */

const KEPT = "Your other game is kept on the front page.";
const GONE = "is no longer installed here, so it is not offered for new games.";

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Turns} turns
 * @param {Switch} switcher
 * @returns {Panel}
 */
export function practicePanel(page, table, turns, switcher) {
  const { server, catalog, signal } = page;
  const refused = explainWith((text) => turns.advise(text));
  const played = () => setupOf(turns.game, server.player);
  const current = () => playableSetup(catalog, played());
  const canUndo = () =>
    turns.game.outcome?.reason !== "aborted" && isBegun(turns.game, server.player);
  let queue = Promise.resolve();
  let waiting = 0;
  let counted = "";
  /** Whether a game was left unfinished for this one, in which the player has yet to move. */
  let keptAnother = false;

  /**
   * Runs quick presses one after another, each on the game as the one before left it.
   * @param {() => Promise<unknown>} step
   */
  function inTurn(step) {
    waiting += 1;
    queue = queue
      .then(() => turns.settled)
      .then(() => signal.throwIfAborted())
      .then(step)
      .then(() => {}, complain)
      .finally(() => --waiting || controls.show(current()));
    return queue;
  }

  /**
   * @param {Setup} setup
   * @param {boolean} fresh
   */
  async function change(setup, fresh) {
    const keeps = turns.game.status !== "over" && isBegun(turns.game, server.player);
    const game = await openPractice(page, setup, { fresh, leaving: switcher.leave });
    keptAnother ||= keeps;
    // A kept game keeps its place in the history too, so that Back returns to it.
    await switcher.open(game, !keeps);
    if (fresh) table.focusBoard();
  }

  async function takeBack() {
    if (!canUndo()) return;
    const { game, seq } = turns.game;
    const undone = await withRoom(page, () => server.ask("undo", { game, seq }));
    if (undone.game !== game) await switcher.open(undone.game, true);
  }

  async function callOff() {
    const { game } = turns;
    const text = `${describe(page, game)}. It will not count, and you cannot come back to it.`;
    const question = { title: "Discard this game?", text, yes: "Discard it", no: "Keep it" };
    if (await askFirst({ ...question, danger: true, signal })) {
      await server.ask("abort", { game: game.game });
    }
  }

  const pressUndo = () => void inTurn(() => takeBack().catch(refused));
  const hint = button([icon("hint"), "Hint"], () => turns.hint().catch(refused));
  const undo = button([icon("undo"), "Undo"], pressUndo);
  const again = button([], () => inTurn(() => change(current(), true)));
  const discard = button(["Discard this game"], callOff, "quiet discard");
  const review = h("a", { class: "more" }, "Replay this game");
  const score = scoreboard(page, signal);
  const controls = setupControls(catalog, (setup) => inTurn(() => change(setup, false)));
  const rules = howToPlay(review);

  /** @type {Partial<Record<string, () => unknown>>} */
  const shortcuts = {
    h: () => hint.click(),
    // Not through the button, which is still disabled while a first move is on its way.
    u: pressUndo,
    n: () => turns.game.status === "over" && again.click(),
  };
  onKey(({ key, repeat, target }) => {
    const shortcut = shortcuts[key.toLowerCase()];
    if (!shortcut) return false;
    // Not every browser lets a page keep a letter from the list that has the focus.
    if (target instanceof HTMLSelectElement) table.focusBoard();
    if (!repeat) shortcut();
    return true;
  }, signal);

  const actions = h("div", { class: "actions" }, hint, undo, again);
  return {
    parts: [actions, score.element, controls.element, rules.element, discard],
    update({ game, variant, me }) {
      const over = game.status === "over";
      const begun = isBegun(game, server.player);
      enable(hint, !over);
      enable(undo, canUndo());
      enable(discard, !over && begun);
      write(again, over ? "Play again" : "New game");
      again.classList.toggle("primary", over);
      assign(review, { href: `/replay/${game.game}` });
      review.hidden = !over || !game.history.length;
      rules.show(variant);
      keptAnother &&= !over && !begun;
      const level = current().engine !== played().engine && game.seats[1 - (me ?? 0)]?.name;
      const gone = !over && (catalog.has(game.variant) ? level : variant.title);
      const kept = keptAnother ? `${variant.description} ${KEPT}` : "";
      table.note(gone ? `${gone} ${GONE}` : kept);
      if (!waiting) controls.show(current());
      const stage = JSON.stringify([game.game, over, current()]);
      if (counted !== stage) score.show(current());
      counted = stage;
    },
  };
}
