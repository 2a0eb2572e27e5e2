/** The time controls on offer, named as "initial+increment" in seconds. */

import { timeControl } from "../ui/format.js";

export const USUAL_CLOCK = "60+2";
/** The protocol's limits, in seconds. */
const MOST_INITIAL = 86_400;
const MOST_INCREMENT = 3600;

/**
 * The clock that a name stands for, if the server would take it.
 * @param {string | null | undefined} name
 * @returns {TimeControl | undefined}
 */
export function parseClock(name) {
  // A "+" typed into an address arrives as a space.
  const match = /^(\d+(?:\.\d+)?)[+ ](\d+(?:\.\d+)?)$/.exec(name ?? "");
  const [initial, increment] = [Number(match?.[1]), Number(match?.[2])];
  const allowed = initial >= 1 && initial <= MOST_INITIAL && increment <= MOST_INCREMENT;
  return allowed ? { initial, increment } : undefined;
}

/**
 * The usual time controls, and `extra` if it is another.
 * @param {TimeControl} [extra]
 */
export function clockOptions(extra) {
  const usual = [
    [15, 1],
    [60, 2],
    [180, 2],
    [600, 5],
  ].map(([initial, increment]) => ({ initial, increment }));
  const clocks = new Map(
    [...usual, ...(extra ? [extra] : [])].map((clock) => [clockName(clock), clock]),
  );
  return [...clocks].map(([name, clock]) => ({ name, title: timeControl(clock) }));
}

/** @param {TimeControl} clock */
export function clockName({ initial, increment }) {
  return `${initial}+${increment}`;
}
