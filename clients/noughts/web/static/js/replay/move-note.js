/** The note of the move that a replay shows. */

import { noteParts } from "../game/notes.js";
import { fill, h } from "../ui/dom.js";

/** @import { Analysis } from "./commentary.js" */

/**
 * It is as tall as the game's longest note, so nothing moves from step to step.
 * @param {Analysis["steps"]} steps
 */
export function moveNote(steps) {
  /** @param {number} n */
  function words(n) {
    const parts = noteParts(steps[n].note);
    return parts.length ? [h("span", { class: "by" }, "Note: "), ...parts] : [];
  }

  const all = steps.map((_, n) => h("p", { class: "room", "aria-hidden": true }, ...words(n)));
  const length = (/** @type {Element} */ one) => one.textContent?.length ?? 0;
  const longest = all.reduce((a, b) => (length(b) > length(a) ? b : a));
  const shown = h("p", { id: "note" });
  return {
    element: h("div", { class: "move-note", hidden: !length(longest) }, longest, shown),
    /**
     * Gives the note as text.
     * @param {number} n
     */
    show: (n) => fill(shown, ...words(n)).textContent,
  };
}
