/** A tournament in words. */

import { date, duration, plural, timeControl } from "../ui/format.js";

/** @import { Catalog } from "../net/catalog.js" */

export const FORMATS = [
  {
    name: "arena",
    title: "Arena",
    about: "Play game after game until time is up. Latecomers can join.",
    scoring:
      "A win is 2 points and a draw 1. After two wins in a row, games count double. Ties go by wins.",
  },
  {
    name: "swiss",
    title: "Swiss",
    about: "Each round is two games against someone with a score like yours.",
    scoring: "A win is 1 point and a draw ½. Ties go to whoever scored against stronger opponents.",
  },
  {
    name: "round-robin",
    title: "Round robin",
    about: "Everyone plays everyone twice. Best for small groups, or for bots.",
    scoring: "A win is 1 point and a draw ½. Ties go to whoever scored against stronger opponents.",
  },
];

/** @type {Partial<Record<string, string>>} */
const ADMITTED = { people: "People only", bots: "Bots only" };
/** @type {Partial<Record<string, string>>} */
const ENDINGS = {
  organiser: "Ended by the organiser",
  no_pairings: "Ended with nobody left to pair",
  deserted: "Ended with too few players",
  limit: "Ended at the server's limit",
};
/** @type {Partial<Record<string, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  return `${rank}${SUFFIXES[ORDINALS.select(rank)] ?? "th"}`;
}

/**
 * "3", "3½" or "½".
 * @param {number} points
 */
export function score(points) {
  return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : `${points}`;
}

/** @param {number} points */
export function pointsInWords(points) {
  return `${score(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;
}

/**
 * "3rd of 30 · 4 points", or before the start how many have entered.
 * @param {Pick<OwnEntry, "status" | "standing" | "total">} entry
 */
export function placing({ status, standing, total }) {
  const { state, rank, recent } = standing;
  if (state === "removed") return "Removed";
  if (status === "waiting") return plural(total, "entrant");
  if (rank > total || (status === "over" && !recent)) return "No games played";
  return `${ordinal(rank)} of ${total} · ${pointsInWords(standing.points)}`;
}

/**
 * The format and its length, the variant, the clock and any conditions.
 * @param {TournamentSummary} tournament
 * @param {Catalog} catalog
 */
export function terms(tournament, catalog) {
  const { format, minutes, rounds } = tournament;
  const title = FORMATS.find(({ name }) => name === format)?.title ?? format;
  const length = minutes ? `${Number(minutes.toFixed(2))} min` : rounds && plural(rounds, "round");
  const parts = [
    length ? `${title}, ${length}` : title,
    catalog.variant(tournament.variant).title,
    timeControl(tournament),
    tournament.rated && "Rated",
    ADMITTED[tournament.allow],
    tournament.private && "By invite",
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * How far it has come, without a countdown.
 * @param {TournamentSummary & {ending?: string | null}} tournament
 */
export function stage({ status, starts, round, rounds, ending }) {
  if (status === "waiting") return starts ? `Starts ${date(starts)}` : "Waiting to start";
  if (status === "over") return ENDINGS[ending ?? ""] ?? "Finished";
  if (status !== "playing") return `Status: ${status}`;
  return round && rounds ? `Round ${round} of ${rounds}` : "Under way";
}

/**
 * The time to a set start or to an arena's end, or "" if there is neither.
 * @param {Pick<LiveTournament, "status" | "seconds" | "received">} event
 */
export function countdown({ status, seconds, received }) {
  if (typeof seconds !== "number" || status === "over") return "";
  const left = Math.ceil(seconds - (performance.now() - received) / 1000);
  const days = Math.floor(left / 86_400);
  const time = days > 1 ? plural(days, "day") : duration(left);
  if (status !== "waiting") return `${time} left`;
  return left > 0 ? `Starts in ${time}` : "About to start";
}
