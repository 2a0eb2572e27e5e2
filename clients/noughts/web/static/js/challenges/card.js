/** The card that lies on the board while your challenge is open, and says so if it comes to nothing. */

import { button, enable } from "../ui/controls.js";
import { every, h, write } from "../ui/dom.js";
import { nameInWords } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { withdraw } from "./actions.js";
import { challengeButton } from "./buttons.js";
import { endingInWords, timeLeftInWords } from "./words.js";

/** @import { Page } from "../router.js" */

/**
 * @param {Page} page
 * @param {Game} first The challenge's game.
 * @param {Player} player Who was challenged.
 */
export function challengeCard(page, first, player) {
  const { challenges, signal } = page;
  let game = first;
  const [title, detail] = [h("h2"), h("p")];
  const left = h("p", { class: "small", role: "timer" });
  const cancel = button(["Withdraw"], () => withdraw(page, game));
  const again = challengeButton(player, first, ["Challenge again"]);
  const answers = h("div", { class: "joined" }, cancel, again);
  const element = h("div", { class: "invite challenge" }, title, detail, left, answers);

  function draw() {
    const challenge = challenges.get(game.game);
    const open = game.status === "waiting";
    const words = open
      ? {
          title: `Challenge sent to ${nameInWords(player)}`,
          detail: "The game starts when they accept.",
        }
      : endingInWords(challenge ?? { player, status: "unknown", reason: null });
    if (!open && element.isConnected && detail.textContent !== words.detail) {
      announce(`${words.title}. ${words.detail}`);
    }
    write(title, words.title);
    write(detail, words.detail);
    write(left, open && challenge ? timeLeftInWords(challenge) : "");
    enable(cancel, open);
    enable(again, !open);
    again.classList.toggle("primary", !open);
  }

  every(250, () => element.isConnected && draw(), signal);
  return {
    element,
    /** @param {Game} latest */
    show(latest) {
      game = latest;
      draw();
    },
  };
}
