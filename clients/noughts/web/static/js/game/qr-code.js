/** Draws the server's QR code. */

import { svg } from "../ui/dom.js";

/** The light border that a scanner needs, in squares. */
const BORDER = 4;

/**
 * @param {string[]} rows `#` for a dark square.
 * @param {string} label
 */
export function qrCode(rows, label) {
  const size = rows.length + 2 * BORDER;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(
      ({ index, 0: { length } }) => `M${index + BORDER} ${y + BORDER}h${length}v1h-${length}z`,
    ),
  );
  // Not the theme's colours: many scanners cannot read light on dark.
  return svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("rect", { width: size, height: size, rx: 1.5, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
