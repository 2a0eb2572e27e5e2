/** The controls for your side and for who may watch, in an unrated game that you set up. */

import { choice } from "../ui/controls.js";
import { sideName } from "./words.js";

const AUDIENCES = [
  { name: "public", title: "Anyone" },
  { name: "private", title: "Nobody" },
];

/** @param {0 | 1 | "random"} usual The side that is chosen at first. */
export function seatingControls(usual) {
  const side = choice("side", "You play");
  const watchers = choice("watchers", "Who can watch");
  watchers.show(AUDIENCES, "public");
  return {
    side: side.element,
    watchers: watchers.element,
    /** @param {VariantInfo} variant */
    show(variant) {
      const sides = [0, 1].map((seat) => ({ name: `${seat}`, title: sideName(variant, seat) }));
      side.show([...sides, { name: "random", title: "Random" }], side.values()[0] ?? `${usual}`);
    },
    /** @returns {Pick<CreateCommand, "seat" | "private">} */
    values() {
      const [seat] = side.values();
      return {
        seat: seat === "random" ? seat : Number(seat),
        private: watchers.values()[0] === "private",
      };
    },
  };
}
