/** The form that makes a tournament. Every field has a default, so one press is enough. */

import { clockOptions, parseClock, USUAL_CLOCK } from "../game/clocks.js";
import { Refusal } from "../net/socket.js";
import { button, choice, menu } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { explainWith, setTitle, toast } from "../ui/notices.js";
import { FORMATS } from "./words.js";

/** @import { Page } from "../router.js" */

const LONGEST_NAME = 60;
const MINUTES = [1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120];
const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30];
const RESTS = [0, 1, 3, 5, 10, 30];
const SUGGESTED_WAIT_MS = 10 * 60_000;

/** @param {Page} page */
export function tournamentForm(page) {
  const { server, catalog, signal, go } = page;
  const usualName = () => (server.player.id ? `${server.player.name}'s tournament` : "Tournament");
  const name = h("input", {
    id: "title",
    type: "text",
    placeholder: usualName(),
    maxlength: LONGEST_NAME,
    autocomplete: "off",
  });
  const format = segments("format", "Format", FORMATS, draw);
  const about = h("p", { class: "about", id: "format-about" });
  let chosen = catalog.usualVariant().name;
  const variant = menu("variant", "Game", (picked) => {
    chosen = picked;
    draw();
  });
  const clock = dropDown("clock", "Clock", clockOptions(), USUAL_CLOCK);
  const minutes = dropDown("minutes", "Length", amounts(MINUTES, "minute"), "10");
  const rounds = dropDown("rounds", "Rounds", amounts(ROUNDS, "round"), "5");
  const rest = dropDown("rest", "Rest between games", amounts(RESTS, "second"), "3");
  const allow = segments("allow", "Who may enter", options("Anyone", "People", "Bots"));
  const engines = choice("engines", "Computer players to enter", undefined, true);
  const listing = segments("listing", "Listing", options("Public", "By invite"));
  const rated = segments("rated", "Ratings", options("Unrated", "Rated"));
  const start = segments("start", "Start", options("By hand", "At a time"), draw);
  const time = h("input", { id: "starts", type: "datetime-local", value: suggestedStart() });
  const timeField = field("Starts at", time);
  const answer = h("p", { class: "answer refusal", role: "alert" });

  function draw() {
    if (!catalog.has(chosen)) {
      toast(`${catalog.variant(chosen).title} is no longer on this server.`);
      chosen = catalog.usualVariant().name;
    }
    variant.show(catalog.variants, chosen);
    engines.show(catalog.levels(chosen), engines.values());
    engines.element.hidden = !catalog.levels(chosen).length;
    write(about, FORMATS.find((one) => one.name === format.value())?.about ?? "");
    minutes.element.hidden = format.value() !== "arena";
    rounds.element.hidden = format.value() !== "swiss";
    timeField.hidden = start.value() === "by-hand";
  }

  async function create() {
    write(answer, "");
    const { invite } = await server.ask("create_tournament", {
      name: name.value.trim() || usualName(),
      format: format.value(),
      variant: chosen,
      clock: parseClock(clock.value()),
      minutes: minutes.element.hidden ? undefined : Number(minutes.value()),
      rounds: rounds.element.hidden ? undefined : Number(rounds.value()),
      rest: Number(rest.value()),
      allow: allow.value(),
      engines: engines.values(),
      private: listing.value() === "by-invite",
      rated: rated.value() === "rated",
      starts: timeField.hidden ? undefined : unixTime(time.value),
    });
    go(`/tournament/${invite}`, true);
  }

  const refused = explainWith((message) => {
    write(answer, message);
    answer.scrollIntoView({ block: "nearest" });
  });
  const submit = button(["Create the tournament"], () => create().catch(refused), "primary large");
  // Enter in a field presses the button, which ignores a second press.
  submit.type = "submit";
  format.element.append(about);
  format.element.setAttribute("aria-describedby", about.id);
  /** @type {(...controls: {element: Element}[]) => Element} */
  const pair = (...controls) => h("div", { class: "pair" }, ...controls.map((c) => c.element));
  draw();
  catalog.onChange(draw, signal);
  setTitle("New tournament");
  return h(
    "div",
    { class: "sheet founding" },
    h("h1", {}, "New tournament"),
    h("p", { class: "lede" }, "You get a code and a link. Pairing and scoring run by themselves."),
    h(
      "form",
      { class: "box", novalidate: true, onsubmit: (event) => event.preventDefault() },
      field("Name", name),
      format.element,
      pair(variant, clock),
      pair(minutes, rounds, rest),
      allow.element,
      engines.element,
      pair(listing, rated),
      start.element,
      timeField,
      h("div", {}, submit, answer),
    ),
  );
}

/** @typedef {import("../ui/controls.js").Option} Option */

/** @type {(...titles: string[]) => Option[]} */
const options = (...titles) =>
  titles.map((title) => ({ name: title.toLowerCase().replaceAll(" ", "-"), title }));

/** @type {(counts: number[], noun: string) => Option[]} */
const amounts = (counts, noun) => counts.map((n) => ({ name: `${n}`, title: plural(n, noun) }));

/** @type {(label: string, input: HTMLInputElement) => HTMLElement} */
const field = (label, input) =>
  h("div", { class: "field" }, h("label", { class: "label", for: input.id }, label), input);

/**
 * A row of fixed options, of which the first is chosen.
 * @param {string} id
 * @param {string} label
 * @param {Option[]} offered
 * @param {() => void} [changed]
 */
function segments(id, label, offered, changed) {
  const { element, show, values } = choice(id, label, changed);
  show(offered, offered[0].name);
  return { element, value: () => values()[0] };
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Option[]} offered
 * @param {string} usual
 */
function dropDown(id, label, offered, usual) {
  let value = usual;
  const { element, show } = menu(id, label, (name) => {
    value = name;
  });
  show(offered, usual);
  return { element, value: () => value };
}

/** A little while from now, in the local time that the field takes. */
function suggestedStart() {
  const soon = new Date(Date.now() + SUGGESTED_WAIT_MS);
  return new Date(soon.getTime() - soon.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {string} local */
function unixTime(local) {
  const ms = new Date(local).getTime();
  if (ms > Date.now()) return ms / 1000;
  const message = Number.isNaN(ms) ? "Give a date and a time to start." : "That time has passed.";
  throw new Refusal({ code: "bad_message", message });
}
