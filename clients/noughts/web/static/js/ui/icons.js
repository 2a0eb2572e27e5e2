/** Line icons on a 24 by 24 grid. */

import { svg } from "./dom.js";

const PATHS = {
  computer: "M7 7h10v10H7zM10 3v4m4-4v4m-4 10v4m4-4v4M3 10h4m-4 4h4m10-4h4m-4 4h4",
  pair: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3 20a6 6 0 0 1 12 0m1-15.5a3.5 3.5 0 0 1 0 6.5m2 4a6 6 0 0 1 3 5",
  send: "M21 3 3 10l7.5 3.5L14 21zM21 3 10.5 13.5",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  cog: "M10 5.3 10.4 2.6 13.6 2.6 14 5.3 15.3 5.8 17.4 4.2 19.8 6.6 18.2 8.7 18.7 10 21.4 10.4 21.4 13.6 18.7 14 18.2 15.3 19.8 17.4 17.4 19.8 15.3 18.2 14 18.7 13.6 21.4 10.4 21.4 10 18.7 8.7 18.2 6.6 19.8 4.2 17.4 5.8 15.3 5.3 14 2.6 13.6 2.6 10.4 5.3 10 5.8 8.7 4.2 6.6 6.6 4.2 8.7 5.8zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5.5M17 6h3.5c0 3-1 5-4 5.5M12 14v6m-4 0h8",
  download: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  bell: "M4.5 17h15c-1.5-1.5-2-3.5-2-7.5a5.5 5.5 0 0 0-11 0c0 4-.5 6-2 7.5zM10 20.5h4",
  timer: "M12 5a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 4v4l2.5 2M10 2h4",
  cross: "m6 6 12 12M18 6 6 18",
  tv: "M3 7h18v13H3zM8 3l4 4 4-4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  swords: "M3 3l18 18M21 3 3 21M14 20l6-6M4 14l6 6",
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
