/** The scales of a rating chart. */

const STEPS = [10, 20, 25, 50, 100, 200, 250, 500, 1000];
const MOST_GAPS = 4;
const DAY = 86_400;

/**
 * Round ratings that enclose `ratings`, lowest first. There are at least two.
 * @param {number[]} ratings
 */
export function levels(ratings) {
  const [low, high] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const gaps = (/** @type {number} */ step) => Math.ceil(high / step) - Math.floor(low / step);
  const step = STEPS.find((step) => gaps(step) <= MOST_GAPS) ?? STEPS[STEPS.length - 1];
  return Array.from({ length: gaps(step) + 1 }, (_, n) => (Math.floor(low / step) + n) * step);
}

/**
 * When the first, middle and last games were played, as exactly as tells them apart. The middle
 * is blank if it says nothing new.
 * @param {RatingPoint[]} points Not empty.
 */
export function dates(points) {
  const at = (/** @type {number} */ share) =>
    points[Math.max(0, Math.round(share * points.length) - 1)].time;
  const span = at(1) - at(0);
  /** @type {Intl.DateTimeFormatOptions} */
  const day = { day: "numeric", month: "short" };
  /** @type {Intl.DateTimeFormatOptions} */
  const time = { hour: "numeric", minute: "2-digit" };
  const long = span > 300 * DAY ? { ...day, year: /** @type {const} */ ("numeric") } : day;
  const format = new Intl.DateTimeFormat(undefined, span < 2 * DAY ? { ...day, ...time } : long);
  const [first, middle, last] = [0, 0.5, 1].map((share) => format.format(at(share) * 1000));
  const telling = span >= 2 * DAY && middle !== first && middle !== last;
  return [first === last ? "" : first, telling ? middle : "", last];
}
