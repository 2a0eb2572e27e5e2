/** All your open challenges, in rows that stay where they are as others come and go. */

import { button, enable } from "../ui/controls.js";
import { assign, every, h, write } from "../ui/dom.js";
import { nameInWords, playerName, profileAddress } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { Slots } from "../ui/slots.js";
import { accept, decline, withdraw } from "./actions.js";
import { termsInWords, timeLeftInWords } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Challenge } from "./challenges.js" */

/** @param {Page} page */
export function challengeList(page) {
  const { challenges, catalog, signal } = page;
  const list = h("ul", { class: "opponents" });
  const slots = new Slots(list, row, signal, () => Infinity);

  /** @param {Challenge} first */
  function row(first) {
    const own = challenges.isOwn(first);
    const other = own ? first.player : first.challenger;
    /** @type {(verb: string, run: typeof accept, kind?: string) => HTMLElement} */
    const answer = (verb, run, kind) =>
      assign(
        button([verb], () => run(page, first), kind),
        { "aria-label": `${verb}: ${nameInWords(other)}` },
      );
    const answers = own
      ? [answer("Withdraw", withdraw)]
      : [answer("Accept", accept, "primary"), answer("Decline", decline)];
    const left = h("span", { role: "timer" });
    const side = !own && !first.rated && `You move ${["first", "second"][first.seat]} · `;
    const element = h(
      "li",
      {},
      h(
        "span",
        { class: "entrant" },
        own ? "To " : "From ",
        playerName(other, profileAddress(other)),
      ),
      h("div", { class: "answers" }, ...answers),
      h("p", { class: "small" }, termsInWords(catalog, first), " · ", side, left),
    );
    return {
      element,
      /** @param {Challenge} challenge */
      show(challenge) {
        write(left, timeLeftInWords(challenge));
        for (const control of answers) enable(control, true);
      },
      leave() {
        write(left, "Ended");
        for (const control of answers) enable(control, false);
      },
    };
  }

  function draw() {
    const sent = challenges.sent().filter(({ status }) => status === "open");
    slots.show(new Map([...challenges.received(), ...sent].map((one) => [one.game, one])));
  }

  challenges.onChange((challenge) => {
    if (challenge.status === "open" && !challenges.isOwn(challenge)) {
      announce(`Challenge from ${nameInWords(challenge.challenger)}.`);
    }
    draw();
  }, signal);
  every(500, draw, signal);
  draw();
  return list;
}
