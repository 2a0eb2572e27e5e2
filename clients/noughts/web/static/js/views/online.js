/** `/online`: choose variants and a clock, and wait for an opponent. `?seek=VARIANT` waits at once. */

import { clockName, clockOptions, parseClock, USUAL_CLOCK } from "../game/clocks.js";
import { Refusal } from "../net/socket.js";
import { recall, remember } from "../saved.js";
import { button, choice, enable, menu } from "../ui/controls.js";
import { every, h, write } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { announce, explainWith, setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

/** @type {View} */
export async function online({ server, catalog, query, signal, go, relabel }) {
  const asked = parseClock(query.get("clock")) ?? parseClock(recall("clock"));
  let clock = asked ? clockName(asked) : USUAL_CLOCK;
  /** @type {{since: number, computer: boolean} | null} */
  let ticket = null;

  const changed = () => (ticket && variants.values().length ? send() : stop());
  const variants = choice("variants", "Games (more of them means a shorter wait)", changed, true);
  const clocks = menu("clock", "Clock", (name) => {
    clock = name;
    remember("clock", name);
    changed();
  });
  const toggle = button([], () => (ticket ? stop() : start()), "large");
  const settle = button(
    ["Play the computer instead"],
    () => {
      if (ticket) ticket.computer = true;
      send();
    },
    "primary large",
  );
  const words = h("p", { id: "seeking" });
  const waited = h("p", { class: "waited", role: "timer" });
  const state = h("div", { class: "seek" }, words, waited);

  function start() {
    if (!variants.values().length) return stop("Choose at least one game.");
    remember("variant", variants.values()[0]);
    ticket = { since: performance.now(), computer: false };
    announce("Looking for an opponent.");
    return send();
  }

  function send() {
    if (!ticket) return;
    const fields = {
      variants: variants.values(),
      clock: parseClock(clock),
      computer: ticket.computer,
    };
    write(
      words,
      ticket.computer ? "Finding a computer near your rating…" : "Looking for an opponent…",
    );
    draw();
    if (server.online) server.ask("seek", fields, signal).catch(refused);
  }

  /** @param {unknown} error */
  function refused(error) {
    // You already have a matchmade game, so that is the place to be.
    if (error instanceof Refusal && error.game) matched(error.game);
    else if (server.online) explainWith(stop)(error);
  }

  function stop(reason = "") {
    if (ticket) server.tell("unseek");
    ticket = null;
    write(words, reason || "Ready when you are.");
    if (reason) announce(reason);
    draw();
  }

  /** @param {string} game */
  function matched(game) {
    ticket = null;
    go(`/game/${game}`);
  }

  function draw() {
    const seconds = ticket ? (performance.now() - ticket.since) / 1000 : 0;
    write(waited, duration(seconds));
    write(toggle, ticket ? "Cancel" : "Find an opponent");
    toggle.classList.toggle("primary", !ticket);
    state.classList.toggle("pulsing", ticket !== null);
    settle.hidden = !ticket || seconds < catalog.computerWait;
    enable(settle, !ticket?.computer);
  }

  server.on(
    "seek_ended",
    ({ game }) => {
      ticket = null;
      if (game) matched(game);
      else stop("The search was taken over in another tab.");
    },
    signal,
  );
  // A ticket dies with its connection.
  server.on("online", send, signal);
  signal.addEventListener("abort", () => stop());
  every(200, draw, signal);

  variants.show(catalog.variants, query.get("seek") ?? catalog.usualVariant().name);
  clocks.show(clockOptions(asked), clock);
  setTitle("Play online");
  stop();
  if (query.has("seek")) {
    // Otherwise Back from the game would start another search.
    relabel("/online", true);
    start();
  }
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Play online"),
    h("p", { class: "lede" }, "A rated game against someone near your strength."),
    h("div", { class: "box" }, variants.element, clocks.element, state, toggle),
    settle,
  );
}
