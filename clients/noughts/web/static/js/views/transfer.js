/** The parts of `/settings` that carry a player from one device to another by a code. */

import { redeem } from "../net/socket.js";
import { expectResults } from "../news/tracking.js";
import { withPrefix } from "../prefix.js";
import { remember } from "../saved.js";
import { findTournament, namesTournament } from "../tournament/address.js";
import { button, textForm } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { askFirst } from "../ui/question.js";

/** @import { Page } from "../router.js" */

/** @param {Page} page */
export function codeBox({ server }) {
  const issued = h("div", { class: "issued", role: "status" });
  const issue = button(["Get a code"], async () => {
    const { code, seconds } = await server.ask("transfer");
    const life =
      seconds < 120
        ? plural(Math.round(seconds), "second")
        : plural(Math.floor(seconds / 60), "minute");
    fill(
      issued,
      h("code", { id: "transfer" }, code),
      h("span", { class: "small" }, `Works once, for ${life}`),
    );
  });
  return h(
    "section",
    { class: "box" },
    h("h2", {}, "Play on another device"),
    h(
      "p",
      { class: "small" },
      "Enter a code there to bring your name, ratings and games along. Keep it to yourself.",
    ),
    h("div", { class: "joined" }, issue, issued),
  );
}

/** @param {Page} page */
export function signInBox(page) {
  /** @type {Promise<string> | null} A code works once, so a second press waits for the first. */
  let attempt = null;
  const field = { id: "code", label: "Code from your other device", verb: "Sign in" };
  const form = textForm(field, (code) => {
    attempt ??= signIn(page, code).finally(() => {
      attempt = null;
    });
    return attempt;
  });
  return h(
    "section",
    { class: "box" },
    h("h2", {}, "Sign in here"),
    h("p", { class: "small" }, "This replaces the player that this browser has now."),
    form,
  );
}

/**
 * The question comes first, because trying a code uses it up.
 * @param {Page} page
 * @param {string} code
 */
async function signIn(page, code) {
  // Someone who is told to "enter the code" may well try it here.
  const tournament = namesTournament(code) && (await findTournament(page, code).catch(() => null));
  if (tournament) {
    page.go(tournament);
    return "That is a tournament's code.";
  }
  const { name } = page.server.player;
  const owned = await belongings(page);
  const question = {
    title: `Stop being ${name}?`,
    text:
      `${name} has ${owned}. Unless another device is signed in as ${name}, ` +
      "there is no way back to any of that.",
    yes: "Replace this player",
    danger: true,
    signal: page.signal,
  };
  if (owned && !(await askFirst(question))) return "Nothing has changed, and the code is unused.";
  const { token, missed } = await redeem(code);
  expectResults(missed ?? []);
  remember("token", token);
  location.assign(withPrefix("/player"));
  return "Signing in…";
}

/**
 * What this browser's player has to lose, in words. Empty if nothing.
 * @param {Page} page
 */
async function belongings({ server, games, catalog, signal }) {
  const [{ ratings }, history] = await Promise.all([
    server.ask("profile", {}, signal),
    server.ask("history", {}, signal),
  ]);
  const [finished, unfinished] = [history.games.length, games.mine().length];
  const rated =
    ratings.length === 1
      ? `a rating of ${ratings[0].rating} in ${catalog.variant(ratings[0].variant).title}`
      : plural(ratings.length, "rating");
  const parts = [
    ratings.length && rated,
    finished && `${history.next === null ? "" : "more than "}${plural(finished, "finished game")}`,
    unfinished && plural(unfinished, "unfinished game"),
  ];
  return new Intl.ListFormat("en-GB").format(parts.flatMap((part) => part || []));
}
