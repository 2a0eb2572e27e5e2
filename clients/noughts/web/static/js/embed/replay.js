/** Stepping through a finished game. */

import { Refusal } from "../net/socket.js";
import { stepButtons } from "../replay/steps.js";
import { fill } from "../ui/dom.js";

/** @import { GameScreen } from "./game-screen.js" */
/** @import { Embed } from "./main.js" */

/**
 * @param {Embed} embed
 * @param {GameScreen} screen
 */
export function replayControls({ link, signal }, screen) {
  let offered = false;

  /** @param {Game} game A finished one. It comes again after a rename or a reconnection. */
  function offer({ game, history }) {
    if (offered) return;
    offered = true;
    screen.fullPage.point(`/replay/${game}`, "this game");
    const end = history.length;
    if (!end) return;
    const buttons = stepButtons(end, go, signal);
    /** @type {Promise<Replies["analysis"]> | null} Most readers never step, so this waits for one. */
    let positions = null;

    /** @param {number} moves */
    async function go(moves) {
      buttons.point(moves);
      positions ??= link.ask("analysis", { game, verdicts: false });
      try {
        screen.rewind(moves, (await positions).steps[moves]);
        screen.fullPage.point(`/replay/${game}?move=${moves}`, "this game");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        positions = null;
        buttons.point(end);
        screen.explain(error.message);
      }
    }

    buttons.point(end);
    fill(screen.controls, buttons.element);
  }

  return { offer };
}
