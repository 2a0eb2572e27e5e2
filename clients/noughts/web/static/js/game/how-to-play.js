/** A variant's rules, in the words of whoever wrote it. */

import { fill, h } from "../ui/dom.js";

/** @param {VariantInfo} variant */
export function paragraphs({ rules, description }) {
  const text = rules || description || "This variant comes with no description.";
  return text.split(/\n\s*\n/).map((paragraph) => h("p", {}, paragraph));
}

/**
 * The foot of a panel: the rules, folded unless `open`, and perhaps a link beside their heading.
 * @param {Element | null} link
 */
export function howToPlay(link, open = false) {
  const text = h("div", { class: "prose" });
  const details = h("details", { open }, h("summary", {}, "How to play"), text);
  /** @type {string | null} */
  let shown = null;
  return {
    element: h("div", { class: "how" }, details, link),
    /** @param {VariantInfo} variant */
    show(variant) {
      const words = variant.rules || variant.description;
      if (words !== shown) fill(text, ...paragraphs(variant));
      shown = words;
    },
  };
}
