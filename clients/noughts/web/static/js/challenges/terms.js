/** The controls for whether a challenge is rated, and for its clock. */

import { clockName, clockOptions, parseClock, USUAL_CLOCK } from "../game/clocks.js";
import { recall, remember } from "../saved.js";
import { choice, menu } from "../ui/controls.js";

const STAKES = [
  { name: "no", title: "Unrated" },
  { name: "yes", title: "Rated" },
];
const NO_CLOCK = { name: "none", title: "No clock" };

/**
 * They begin as the address says, or else as they were last left.
 * @param {URLSearchParams} query
 * @param {() => void} [changed]
 */
export function termsControls(query, changed) {
  const last = new URLSearchParams(recall("challenge") ?? "");
  const asked = (/** @type {string} */ name) =>
    (query.get(name) ?? last.get(name) ?? "").trim().toLowerCase();
  const extra = parseClock(asked("clock"));
  const untimed = asked("clock") === NO_CLOCK.name;
  let clock = extra ? clockName(extra) : untimed ? NO_CLOCK.name : USUAL_CLOCK;
  let rated = ["yes", "true", "1"].includes(asked("rated"));

  const stakes = choice("rated", "Rating", (name) => {
    rated = name === "yes";
    chosen();
  });
  const clocks = menu("clock", "Clock", (name) => {
    clock = name;
    chosen();
  });

  function chosen() {
    draw();
    remember("challenge", `${new URLSearchParams({ rated: stakes.values()[0], clock })}`);
    changed?.();
  }

  function draw() {
    if (rated && clock === NO_CLOCK.name) clock = USUAL_CLOCK;
    stakes.show(STAKES, rated ? "yes" : "no");
    clocks.show([...(rated ? [] : [NO_CLOCK]), ...clockOptions(extra)], clock);
  }

  draw();
  return {
    parts: [stakes.element, clocks.element],
    values: () => ({ rated, clock: parseClock(clock) }),
  };
}
