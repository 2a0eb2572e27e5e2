/** The parts of `/settings` that carry a player from one device to another by a code. */

import { signInFrom } from "../account/switching.js";
import { findTournament, namesTournament } from "../tournament/address.js";
import { button, textForm } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";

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
  const signIn = signInFrom(page, "This browser keeps the guest, under Account.");

  /** @param {string} code */
  async function enter(code) {
    // Someone who is told to "enter the code" may well try it here.
    const tournament =
      namesTournament(code) && (await findTournament(page, code).catch(() => null));
    if (tournament) {
      page.go(tournament);
      return "That is a tournament's code.";
    }
    const done = await signIn({ code }, "/player");
    return done ? "Signing in…" : "Nothing has changed, and the code is unused.";
  }

  const field = { id: "code", label: "Code from your other device", verb: "Sign in" };
  const form = textForm(field, (code) => {
    attempt ??= enter(code).finally(() => {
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
