/** Your own part in a tournament: joining it under a name, your place, Pause, Resume and Leave. */

import { button } from "../ui/controls.js";
import { assign, h, write } from "../ui/dom.js";
import { explainWith } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";
import { isCurrent, isPaused } from "./entries.js";
import { placing } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function entryBox(page, feed) {
  const { server, entries, signal } = page;
  const id = feed.tournament.tournament;
  /** @param {"join_tournament" | "pause_tournament" | "leave_tournament"} type */
  const send = (type) => server.ask(type, { tournament: feed.tournament.invite }, signal);

  async function withdraw() {
    const playing = entries.get(id)?.standing.game
      ? " You lose the game that you are playing."
      : "";
    const question = {
      title: "Leave the tournament?",
      text: `Your results stand, and you get no more games.${playing} For a break, use Pause.`,
      yes: "Yes, leave",
      no: "Stay",
      danger: true,
      signal,
    };
    if (feed.tournament.status === "waiting" || (await askFirst(question))) {
      await send("leave_tournament");
    }
  }

  const place = h("p", { class: "place", tabindex: -1 });
  const text = h("p", { id: "entry-text" });
  const play = h("a", { class: "button primary" }, "Go to your game");
  const resume = button(["Resume"], () => send("join_tournament"), "primary");
  const pause = button(["Pause"], () => send("pause_tournament"));
  const actions = h("div", { class: "actions" }, play, resume, pause, button(["Leave"], withdraw));
  const own = h("div", { class: "own-place" }, place, text, actions);
  const form = joinForm(page, () => send("join_tournament"));
  const closed = h("p", { class: "small" });
  const element = h(
    "section",
    { class: "box entry", "aria-label": "Your entry" },
    own,
    form,
    closed,
  );

  function draw() {
    const { tournament } = feed;
    const entry = entries.get(id);
    const focused = element.querySelector(":focus");
    const state = entry?.standing.state;
    const current = entry !== undefined && isCurrent(entry) && tournament.status !== "over";
    const obstacle = whyClosed(tournament, server.player, entry !== undefined);
    const open = !current && state !== "removed" && tournament.status !== "over";
    own.hidden = !entry || (state === "left" && !entry.standing.recent);
    form.hidden = !open || obstacle !== "";
    closed.hidden = !open || !obstacle;
    element.hidden = Boolean(own.hidden && form.hidden && closed.hidden);
    actions.hidden = !current;
    write(closed, obstacle);
    if (entry) {
      write(place, current && entry.status === "waiting" ? "You are in" : placing(entry));
      write(text, entry.text);
      assign(play, { hidden: !entry.standing.game, href: `/game/${entry.standing.game}` });
      resume.hidden = !isPaused(entry);
      pause.hidden = isPaused(entry);
      element.classList.toggle("paused", isPaused(entry));
    }
    if (focused?.closest("[hidden]")) (own.hidden ? form.querySelector("button") : place)?.focus();
  }

  entries.onChange(draw, signal);
  feed.onChange(draw);
  return element;
}

/**
 * Why this player cannot join, or "".
 * @param {LiveTournament} tournament
 * @param {Player} player
 * @param {boolean} returning
 */
function whyClosed({ allow, format, status, total, max_entrants: most }, player, returning) {
  if (allow === "bots" && player.kind === "human") return "Only bots may enter. You can watch.";
  if (returning) return "";
  if (format === "round-robin" && status !== "waiting") {
    return "A round robin takes nobody new once it has started. You can watch.";
  }
  return total >= most ? "This tournament is full. You can watch." : "";
}

/**
 * One press joins, under the name in the field.
 * @param {Page} page
 * @param {() => Promise<unknown>} join
 */
function joinForm({ server, signal }, join) {
  const answer = h("p", { class: "answer refusal", id: "name-answer", role: "alert" });
  const name = h("input", {
    id: "name",
    type: "text",
    placeholder: "Any name you like",
    maxlength: 500,
    autocomplete: "nickname",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": answer.id,
    onfocus: () => name.select(),
  });

  async function enter() {
    write(answer, "");
    const typed = name.value.trim();
    if (typed && typed !== server.player.name) await server.rename(typed);
    await join();
  }

  const refused = explainWith((message) => write(answer, message));
  const submit = button(["Join"], () => enter().catch(refused), "primary");
  submit.type = "submit";
  // Until the field is typed in, it shows its default. An account signs in with its name.
  const follow = () =>
    assign(name, { value: server.player.name, readonly: server.player.registered });
  server.on("player", follow, signal);
  follow();
  return h(
    "form",
    { class: "field", onsubmit: (event) => event.preventDefault() },
    h("label", { class: "label", for: name.id }, "Your name"),
    h("div", { class: "joined" }, name, submit),
    answer,
  );
}
