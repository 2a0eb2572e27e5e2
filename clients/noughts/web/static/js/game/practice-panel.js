/** Beside a game against the computer or on one screen: hint, undo, scoreboard and set-up. */

import { button, enable } from "../ui/controls.js";
import { h, onKey, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, explainWith } from "../ui/notices.js";
import { howToPlay } from "./how-to-play.js";
import { playableSetup, setupOf, startPractice } from "./practice.js";
import { scoreboard } from "./scoreboard.js";
import { setupControls } from "./setup.js";

/** @import { Page } from "../router.js" */
/** @import { Panel, Switch } from "../views/game.js" */
/** @import { Setup } from "./practice.js" */
/** @import { Turns } from "./turns.js" */

/**
 * @param {Page} page
 * @param {Turns} turns
 * @param {Switch} switcher
 * @returns {Panel}
 */
export function practicePanel(page, turns, switcher) {
  const { server, catalog, signal } = page;
  const refused = explainWith((text) => turns.advise(text));
  const played = () => setupOf(turns.game, server.player);
  const current = () => playableSetup(catalog, played());
  let restarts = Promise.resolve();
  let waiting = 0;
  let counted = "";

  // One at a time, so that quick changes each call off the game before.
  function restart(/** @type {Setup} */ setup) {
    waiting += 1;
    restarts = restarts
      .then(async () => switcher.open(await startPractice(page, setup, switcher.leave), true))
      .catch(complain)
      .finally(() => --waiting || controls.show(current()));
    return restarts;
  }

  async function takeBack() {
    await turns.settled;
    const { game, seq } = turns.game;
    const undone = await server.ask("undo", { game, seq });
    if (undone.game !== game) await switcher.open(undone.game, true);
  }

  const hint = button([icon("hint"), "Hint"], () => turns.hint().catch(refused));
  const undo = button([icon("undo"), "Undo"], () => takeBack().catch(refused));
  const again = button([], () => restart(current()));
  const review = h("a", { class: "more" }, "Replay this game");
  const score = scoreboard(page, signal);
  const controls = setupControls(catalog, restart);
  const rules = howToPlay(review);

  onKey(({ key, repeat }) => {
    const over = turns.game.status === "over";
    const pressed = { h: hint, u: undo, n: over ? again : undefined }[key.toLowerCase()];
    if (!repeat) pressed?.click();
    return pressed !== undefined;
  }, signal);

  const actions = h("div", { class: "actions" }, hint, undo, again);
  return {
    parts: [actions, score.element, controls.element, rules.element],
    update({ game, variant, me }) {
      const over = game.status === "over";
      const aborted = game.outcome?.reason === "aborted";
      enable(hint, !over);
      enable(undo, !aborted && game.history.length > (me ?? 0));
      write(again, over ? "Play again" : "New game");
      again.classList.toggle("primary", over);
      review.href = `/replay/${game.game}`;
      review.hidden = !over || !game.history.length;
      rules.show(variant);
      if (!over && current().engine !== played().engine) {
        const level = game.seats[1 - (me ?? 0)]?.name;
        turns.advise(`${level} is no longer installed here. Start a new game.`);
      }
      if (!waiting) controls.show(current());
      if (counted !== `${game.game} ${over}`) score.show(current());
      counted = `${game.game} ${over}`;
    },
  };
}
