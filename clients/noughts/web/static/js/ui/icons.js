/** Line icons on a 24 by 24 grid. */

import { svg } from "./dom.js";

const PATHS = {
  computer: "M7 7h10v10H7zM10 3v4m4-4v4m-4 10v4m4-4v4M3 10h4m-4 4h4m10-4h4m-4 4h4",
  pair: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3 20a6 6 0 0 1 12 0m1-15.5a3.5 3.5 0 0 1 0 6.5m2 4a6 6 0 0 1 3 5",
  send: "M21 3 3 10l7.5 3.5L14 21zM21 3 10.5 13.5",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  tv: "M3 7h18v13H3zM8 3l4 4 4-4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  speech: "M4 5h16v11h-9l-4.5 4v-4H4z",
  muted: "M4 5h16v11h-9l-4.5 4v-4H4zM3 2l18 18",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  arrow: "M4 12h16m-6-6 6 6-6 6",
  first: "M6 6v12M18 6l-6 6 6 6",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "M18 6v12M6 6l6 6-6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const path = svg("path", { d: PATHS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
