/** The buttons and keys that step through a finished game. */

import { assign, h, onKey } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { IconName } from "../ui/icons.js" */

/**
 * @param {number} end The number of moves.
 * @param {(n: number) => void} go
 * @param {AbortSignal} signal
 */
export function stepButtons(end, go, signal) {
  let at = 0;
  /** @type {[IconName, string, string, () => number][]} */
  const jumps = [
    ["first", "First position", "Home", () => 0],
    ["previous", "Previous move", "ArrowLeft", () => Math.max(0, at - 1)],
    ["next", "Next move", "ArrowRight", () => Math.min(end, at + 1)],
    ["last", "Last move", "End", () => end],
  ];
  const buttons = jumps.map(([name, label, , to]) => {
    const onclick = () => to() === at || go(to());
    return h(
      "button",
      { type: "button", class: "button", "aria-label": label, onclick },
      icon(name),
    );
  });
  onKey(({ key }) => {
    const jump = jumps.find((jump) => jump[2] === key);
    if (jump) go(jump[3]());
    return jump !== undefined;
  }, signal);
  return {
    element: h("div", { class: "actions" }, ...buttons),
    /** @param {number} n */
    point(n) {
      at = n;
      for (const [index, jump] of jumps.entries())
        assign(buttons[index], { "aria-disabled": jump[3]() === n });
    },
  };
}
