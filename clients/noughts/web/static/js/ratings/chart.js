/**
 * A rating after each game. The games are evenly spaced, because they come in bursts: on a scale
 * of time, an afternoon's thirty games among months would be one vertical line.
 */

import { assign, fill, h, svg } from "../ui/dom.js";
import { date, plural, ratingChange } from "../ui/format.js";
import { dates, levels } from "./axes.js";

/** With more games than this, their dots would run together. */
const MOST_DOTS = 40;

/**
 * @param {RatingPoint[]} points In one variant, oldest first, and not empty.
 * @param {number} start The game that is chosen at first, counted from 1.
 * @param {(n: number) => void} chosen
 */
export function ratingChart(points, start, chosen) {
  const count = points.length;
  // The line begins at the rating before the first game, so that one game draws a line too.
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const scale = levels(ratings);
  const [low, high] = [scale[0], scale[scale.length - 1]];
  const line = `M${ratings.map((rating, n) => `${n} ${-rating}`).join("L")}`;
  const dot = (/** @type {number} */ n) => `M${n} ${-ratings[n]}h0`;
  const cursor = svg("path", { class: "cursor" });
  const marker = svg("path", { class: "marker" });
  const picture = svg(
    "svg",
    {
      viewBox: `0 ${-high} ${count} ${high - low}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    svg("path", { class: "levels", d: scale.map((level) => `M0 ${-level}H${count}`).join("") }),
    svg("path", { class: "area", d: `${line}V${-low}H0z` }),
    cursor,
    svg("path", { class: "line", d: line }),
    count <= MOST_DOTS &&
      svg("path", { class: "dots", d: points.map((_, n) => dot(n + 1)).join("") }),
    marker,
  );
  // A real slider, unseen, brings the keys and a phone's screen reader gestures with it.
  const slider = h("input", {
    type: "range",
    min: 1,
    max: count,
    "aria-label": "Rating after each game",
    "aria-describedby": "rating-summary",
    oninput: () => choose(slider.valueAsNumber),
  });
  const [figure, when] = [h("p", { class: "figure" }), h("p", { class: "small" })];
  const replay = h("a", { class: "more" }, "Replay");
  const surface = h(
    "div",
    {
      class: "surface",
      onpointermove: (event) => (event.buttons ? choose : point)(gameAt(event)),
      onpointerleave: () => point(slider.valueAsNumber),
      // Not on `pointerdown`, because a finger may be about to scroll the page.
      onclick(event) {
        choose(gameAt(event));
        slider.focus({ preventScroll: true });
      },
    },
    picture,
    slider,
  );

  /** @param {MouseEvent} event */
  function gameAt({ clientX }) {
    const { left, width } = picture.getBoundingClientRect();
    return Math.min(count, Math.max(1, Math.round(((clientX - left) / width) * count)));
  }

  /** Shows a game for as long as the pointer is over it. */
  function point(/** @type {number} */ n) {
    const { rating, change, time } = points[n - 1];
    assign(cursor, { d: `M${n} ${-low}V${-high}` });
    assign(marker, { d: dot(n) });
    fill(figure, h("strong", {}, rating), " ", ratingChange(change));
    fill(when, `Game ${n} of ${count} · ${date(time)}`);
  }

  /** @param {number} n */
  function choose(n) {
    const { rating, change, time, game } = points[n - 1];
    const moved = change ? `${change > 0 ? "up" : "down"} ${Math.abs(change)}` : "no change";
    slider.valueAsNumber = n;
    assign(slider, {
      "aria-valuetext": `${rating}, ${moved}. Game ${n} of ${count}, ${date(time)}`,
    });
    assign(replay, { href: `/replay/${game}` });
    point(n);
    chosen(n);
  }

  choose(Math.min(count, Math.max(1, start)));
  const course = `From ${ratings[0]} to ${ratings[count]} in ${plural(count, "game")}.`;
  const range = `Highest ${Math.max(...ratings)}, lowest ${Math.min(...ratings)}.`;
  const labels = (/** @type {string} */ kind, /** @type {(string | number)[]} */ texts) =>
    h("div", { class: kind, "aria-hidden": true }, ...texts.map((text) => h("span", {}, text)));
  return h(
    "div",
    { class: "chart" },
    h("div", { class: "readout" }, figure, replay, when),
    labels("rating-axis", scale),
    surface,
    labels("date-axis", dates(points)),
    h("p", { class: "small", id: "rating-summary" }, `${course} ${range}`),
  );
}
