/** A replay's list of moves. */

import { markIcon } from "../board/marks.js";
import { assign, h, write } from "../ui/dom.js";
import { moveName, verdictLabel } from "./commentary.js";

/** @import { Analysis } from "./commentary.js" */

/**
 * @param {VariantInfo} variant
 * @param {Move[]} history
 * @param {Step[]} steps
 * @param {(n: number) => void} go
 */
export function moveList(variant, history, steps, go) {
  let at = 0;
  const verdicts = history.map(() => h("span", { class: "verdict" }));
  const entries = history.map((move, index) =>
    h(
      "button",
      { type: "button", onclick: () => go(index + 1) },
      h("span", { class: "small" }, index + 1),
      markIcon(move[2]),
      h(
        "span",
        {},
        h("span", { class: "unseen" }, `${move[2]} `),
        moveName(variant, move, steps[index + 1].effect),
      ),
      verdicts[index],
    ),
  );
  const element = h(
    "ol",
    { class: "moves", "aria-label": "Moves", hidden: !history.length },
    ...entries.map((entry) => h("li", {}, entry)),
  );

  // Scrolls the list alone, and not from under a pointer that has just picked a move in it.
  function reveal() {
    const entry = entries.at(Math.max(0, at - 1));
    const [top, height] = [entry?.offsetTop ?? 0, entry?.offsetHeight ?? 0];
    const { scrollTop, clientHeight } = element;
    const inView = top + height > scrollTop && top < scrollTop + clientHeight;
    if (!(inView && entry === document.activeElement))
      element.scrollTop = top + (height - clientHeight) / 2;
  }

  // The list has no size until the view is on the page.
  new ResizeObserver(reveal).observe(element);
  return {
    element,
    /** @param {Analysis} analysis */
    draw(analysis) {
      for (const [index, label] of verdicts.entries()) {
        assign(label, { "data-verdict": analysis.steps[index + 1].verdict });
        write(label, verdictLabel(analysis, index + 1));
      }
    },
    /** @param {number} n */
    point(n) {
      for (const [index, entry] of entries.entries())
        assign(entry, { "aria-current": index + 1 === n && "step" });
      at = n;
      reveal();
    },
  };
}
