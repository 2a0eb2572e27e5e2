/** `/rules`: how to play each variant, and the keys. `/rules/VARIANT` shows one. */

import { sketch } from "../board/sketch.js";
import { paragraphs } from "../game/how-to-play.js";
import { h } from "../ui/dom.js";
import { namedVariant } from "../ui/filters.js";
import { plural } from "../ui/format.js";
import { keyedList } from "../ui/keyed.js";
import { setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

/** @type {[string[], string][]} */
const KEYS = [
  [["1 – 9"], "Play a cell, laid out like a numpad: 7 is top left. Where marks fall, a column"],
  [["Tab"], "Reach the board"],
  [["←", "↑", "→", "↓"], "Move around the board, or step through a replay"],
  [["Enter"], "Play the cell, or lift its mark where marks move"],
  [["X", "O"], "Choose the mark, where there is a choice"],
  [["M"], "Choose the next mark, or with Shift the previous one"],
  [["H"], "Hint"],
  [["U"], "Undo"],
  [["N"], "Play again, once the game is over"],
];

/** @type {View} */
export async function rules({ catalog, subject, signal }) {
  const only = subject && namedVariant(catalog, subject).name;
  const list = h("div", { class: "rules" });
  const show = keyedList(list, article);
  const draw = () => show(only ? [catalog.variant(only)] : catalog.variants);
  const keys = KEYS.map(([names, meaning]) =>
    h("div", {}, h("dt", {}, ...names.map((name) => h("kbd", {}, name))), h("dd", {}, meaning)),
  );
  draw();
  catalog.onChange(draw, signal);
  setTitle("How to play");
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "How to play"),
    list,
    h("h2", {}, "Keys"),
    h("dl", { class: "ledger keys" }, ...keys),
  );
}

/** @param {VariantInfo} variant */
function article(variant) {
  const name = encodeURIComponent(variant.name);
  const limit = variant.max_moves;
  return h(
    "article",
    { class: "rule" },
    h("div", { class: "thumb" }, sketch(variant)),
    h(
      "header",
      {},
      h("h2", {}, h("a", { class: "name", href: `/rules/${name}` }, variant.title)),
      variant.rules && h("p", {}, variant.description),
    ),
    h(
      "div",
      { class: "prose" },
      ...paragraphs(variant),
      limit && h("p", {}, `A game that reaches ${plural(limit, "move")} is a draw.`),
      h("a", { class: "more", href: `/computer?variant=${name}` }, `Play ${variant.title}`),
    ),
  );
}
