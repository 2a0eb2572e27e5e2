/** `/challenge/PLAYER` sets up a challenge, and `/challenge` lists your open ones. */

import { send } from "../challenges/actions.js";
import { playedBy } from "../challenges/bot-list.js";
import { challengeList } from "../challenges/list.js";
import { termsControls } from "../challenges/terms.js";
import { obstacleInWords } from "../challenges/words.js";
import { seatingControls } from "../game/seating.js";
import { followProfile } from "../net/poll.js";
import { Refusal } from "../net/socket.js";
import { button, enable, menu } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { findNamed } from "../ui/filters.js";
import { nameInWords, playerName, profileAddress } from "../ui/names.js";
import { explainWith, setTitle } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */

/** @type {View} */
export async function challenge(page) {
  const { server, subject, signal } = page;
  if (!subject) return openChallenges(page);
  const profile = await server.ask("profile", { player: subject }, signal);
  if (profile.player.id !== server.player.id) return form(page, profile);
  const message = "You cannot challenge yourself. Send this address to someone else.";
  throw new Refusal({ code: "forbidden", message });
}

/**
 * @param {Page} page
 * @param {Replies["profile"]} first
 */
function form(page, first) {
  const { catalog, query, signal } = page;
  const { player } = first;
  let profile = first;
  let chosen = findNamed(catalog.variants, query.get("variant") ?? "") ?? catalog.usualVariant();
  const variants = menu("variant", "Game", (name) => {
    chosen = catalog.variant(name);
    draw();
  });
  const terms = termsControls(query, draw);
  const seating = seatingControls("random");
  const engine = player.kind === "engine";
  const start = button([engine ? "Play" : "Send the challenge"], submit, "primary large");
  const problem = h("p", { class: "problem", role: "status" });
  const rated = h(
    "p",
    { class: "small" },
    "A rated game is public, and the server picks the sides.",
  );
  let obstacle = "";

  async function submit() {
    const fields = { player: player.id, variant: chosen.name, ...terms.values() };
    write(problem, "");
    await send(page, fields.rated ? fields : { ...fields, ...seating.values() }).catch(
      explainWith((refusal) => {
        write(problem, refusal);
        problem.scrollIntoView({ block: "nearest" });
      }),
    );
  }

  function draw() {
    const played = playedBy(catalog, profile);
    chosen = played.find(({ name }) => name === chosen.name) ?? played[0] ?? chosen;
    variants.show(played, chosen.name);
    seating.show(chosen);
    seating.side.hidden = seating.watchers.hidden = terms.values().rated;
    rated.hidden = !terms.values().rated;
    const before = obstacle;
    obstacle = obstacleInWords(profile);
    if (!played.length) obstacle ||= `${player.name} plays none of this server's games.`;
    // A refusal stays until there is something newer to say.
    if (obstacle !== before) write(problem, obstacle);
    enable(start, !obstacle);
  }

  followProfile(page, first, (latest) => {
    profile = latest;
    draw();
  });
  catalog.onChange(draw, signal);
  setTitle(`Challenge ${nameInWords(player)}`);
  const lede = engine ? "The game starts at once." : "The game starts when they accept.";
  return h(
    "div",
    { class: "sheet challenge" },
    h("h1", {}, "Challenge ", playerName(player, profileAddress(player))),
    h("p", { class: "lede" }, lede),
    h(
      "div",
      { class: "box" },
      variants.element,
      h("div", { class: "pair" }, ...terms.parts),
      ...[seating.side, seating.watchers, rated, start, problem],
    ),
  );
}

/** @param {Page} page */
function openChallenges(page) {
  setTitle("Challenges");
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "Challenges"),
    challengeList(page),
    h(
      "div",
      { class: "empty" },
      h("p", {}, "None is open. Challenge a player from their profile or from a leaderboard."),
      h("a", { class: "button", href: "/leaderboard" }, "Go to the leaderboard"),
    ),
  );
}
