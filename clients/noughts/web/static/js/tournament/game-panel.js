/** Beside your own game in a tournament: Resign, your rank, and what comes next. */

import { challengeButtons } from "../challenges/buttons.js";
import { howToPlay } from "../game/how-to-play.js";
import { phrases } from "../game/phrases.js";
import { resignControls } from "../game/resign.js";
import { seatOf } from "../net/games.js";
import { button } from "../ui/controls.js";
import { assign, every, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameInWords } from "../ui/names.js";
import { announce } from "../ui/notices.js";
import { tournamentAddress } from "./address.js";
import { isCurrent, isPaused } from "./entries.js";
import { countdown, placing } from "./words.js";

/** @import { Table } from "../game/table.js" */
/** @import { Turns } from "../game/turns.js" */
/** @import { Page } from "../router.js" */
/** @import { Panel } from "../views/game.js" */

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Turns} turns
 * @returns {Panel}
 */
export function tournamentPanel(page, table, turns) {
  const { server, entries, signal } = page;
  const tournament = turns.game.tournament ?? "";
  const resigning = resignControls(page, turns);
  const talk = phrases(page, table);
  const [place, name] = [h("strong"), h("bdi", { class: "small" })];
  const back = h(
    "a",
    { class: "button placing", href: tournamentAddress(tournament) },
    icon("cup"),
    h("span", {}, place, " ", name),
  );
  const [progress, next] = [h("span"), h("span")];
  const rejoin = () => server.ask("join_tournament", { tournament }).then(() => back.focus());
  const resume = button(["Resume"], rejoin, "primary");
  const replay = h("a", { class: "more", href: `/replay/${turns.game.game}` }, "Replay this game");
  const rules = howToPlay(replay, true);
  const opponent = challengeButtons(server.player);
  const previous = lastResult(page, turns.game);

  function draw() {
    const [{ game }, entry] = [turns, entries.get(tournament)];
    write(place, entry ? placing(entry) : "Back to the tournament");
    write(name, entry?.name ?? "");
    write(progress, entry ? timing(entry, game) : "");
    write(next, game.status === "over" ? whatNext(entry, game) : whileItRuns(entry, previous));
    opponent.show(game);
    // A game on the side would hold up the next one here.
    if (entry && isCurrent(entry)) opponent.element.hidden = true;
    resume.hidden = !entry || !isPaused(entry);
  }

  if (previous) announce(previous);
  table.tools.append(...talk.parts);
  table.answers.append(resigning.question);
  assign(table.element, { "data-tournament": tournament });
  entries.onChange(draw, signal);
  every(500, draw, signal);
  const outlook = h("div", { class: "outlook", id: "outlook" }, h("p", {}, next, " ", progress));
  outlook.append(resume);
  return {
    parts: [
      h("div", { class: "actions entered" }, resigning.resign, back),
      outlook,
      opponent.element,
      rules.element,
    ],
    update(telling) {
      const { game, variant, me } = telling;
      resigning.show(game, me ?? 0);
      talk.show(telling);
      rules.show(variant);
      replay.hidden = game.status !== "over" || !game.history.length;
      draw();
    },
  };
}

/**
 * @param {OwnEntry} entry
 * @param {Game} game
 */
function timing(entry, game) {
  if (entry.status !== "playing" || game.status === "over") return "";
  const { round, rounds, standing } = entry;
  const left = countdown(entry);
  const parts = [
    rounds ? `Round ${round} of ${rounds}.` : left && `The tournament has ${left}.`,
    standing.double && "This game counts double.",
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {OwnEntry | undefined} entry
 * @param {string} previous
 */
function whileItRuns(entry, previous) {
  if (entry?.status === "over") return "The tournament is over, so this game earns no points.";
  return entry && !isCurrent(entry) ? entry.text : previous;
}

/**
 * @param {OwnEntry | undefined} entry
 * @param {Game} game
 */
function whatNext(entry, game) {
  // The result reaches the entry a moment after the game.
  return entry && entry.standing.game !== game.game ? entry.text : "";
}

/**
 * How the game before this one ended, for a player who had little time to see it.
 * @param {Page} page
 * @param {Game} game
 */
function lastResult({ server, games }, game) {
  const last = games
    .seated()
    .find((other) => other.tournament === game.tournament && other.status === "over");
  if (!last || game.status === "over") return "";
  const me = seatOf(last, server.player) ?? 0;
  const { winner = null, reason } = last.outcome ?? {};
  if (reason === "aborted") return "Your last game was called off.";
  const verb = winner === null ? "drew with" : winner === me ? "beat" : "lost to";
  const opponent = last.seats[1 - me];
  return opponent ? `Last game: you ${verb} ${nameInWords(opponent)}.` : "";
}
