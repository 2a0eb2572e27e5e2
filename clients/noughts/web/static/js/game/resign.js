/** Resigning, in two presses. It is no dialog, because the clock runs and the board must show. */

import { button, enable } from "../ui/controls.js";
import { fill, h, onKey } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

/** @import { Page } from "../router.js" */
/** @import { Turns } from "./turns.js" */

/**
 * @param {Page} page
 * @param {Turns} turns
 */
export function resignControls({ server, signal }, turns) {
  /** @type {Game | null} The state in which the question was last seen to stand. */
  let asked = null;

  /** @param {Game | null} game */
  function ask(game) {
    asked = game;
    if (resign.classList.toggle("danger", game !== null)) fill(resign, "Yes, resign");
    else fill(resign, icon("flag"), "Resign");
    question.hidden = !game;
  }

  function pressed() {
    if (asked) return server.ask("resign", { game: asked.game });
    announce("Resign this game? Press again to confirm.");
    return ask(turns.game);
  }

  function playOn() {
    ask(null);
    resign.focus();
  }

  const resign = button([], pressed);
  const keep = button(["Play on"], playOn, "small");
  const question = h("div", { class: "confirming" }, "Resign this game?", keep);
  ask(null);
  onKey(({ key }) => {
    if (key === "Escape" && asked) playOn();
    return false;
  }, signal);

  return {
    resign,
    question,
    /**
     * @param {Game} game
     * @param {number} me
     */
    show(game, me) {
      enable(resign, game.status === "playing");
      if (!asked) return;
      // Your own move says that you play on. The opponent's says nothing.
      const moved = asked.turn === me && game.history.length > asked.history.length;
      if (moved || game.status !== "playing" || game.game !== asked.game) ask(null);
      else asked = game;
    },
  };
}
