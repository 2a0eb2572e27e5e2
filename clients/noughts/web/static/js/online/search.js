/** A search for a rated game: its state, the time waited, and its buttons. */

import { Refusal } from "../net/socket.js";
import { button, enable } from "../ui/controls.js";
import { every, h, write } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { announce, explainWith } from "../ui/notices.js";

/** @import { Page } from "../router.js" */

/**
 * Each button has one meaning and one place, and is there whether or not it can be pressed.
 * @param {Page} page
 * @param {() => {variants: string[], clock?: TimeControl}} wanted
 * @param {() => void} sending Called before each request to the server.
 */
export function search({ server, catalog, challenges, signal, go }, wanted, sending) {
  /** @type {{since: number, computer: boolean} | null} */
  let ticket = null;
  const find = button(["Find an opponent"], start, "primary large");
  const cancel = button(["Cancel"], () => stop(), "large");
  const settle = button(["Play the computer instead"], acceptComputer, "large");
  const words = h("p", { id: "seeking" });
  const warning = h("p", { class: "small" }, "The first move has a time limit.");
  const waited = h("p", { class: "waited", role: "timer" });
  const state = h("div", { class: "seek" }, h("div", {}, words, warning), waited);

  function start() {
    if (!wanted().variants.length) return stop("Choose at least one game.");
    ticket = { since: performance.now(), computer: false };
    announce("Looking for an opponent.");
    send();
  }

  function acceptComputer() {
    if (ticket) ticket.computer = true;
    send();
  }

  function send() {
    if (!ticket) return;
    const { computer } = ticket;
    write(words, computer ? "Finding a computer…" : "Looking for an opponent…");
    draw();
    sending();
    if (server.online) server.ask("seek", { ...wanted(), computer }, signal).catch(refused);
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
    warning.hidden = reason !== "";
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
    state.classList.toggle("pulsing", ticket !== null);
    if (ticket) warning.hidden = false;
    enable(find, !ticket);
    enable(cancel, ticket !== null);
    enable(settle, ticket?.computer === false && seconds >= catalog.computerWait);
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
  challenges.onChange(({ status }) => {
    if (ticket && status === "accepted")
      stop("The search ended, because a challenge was accepted.");
  }, signal);
  // A ticket dies with its connection.
  server.on("online", send, signal);
  signal.addEventListener("abort", () => stop());
  every(200, draw, signal);
  stop();
  return {
    parts: [state, h("div", { class: "seek-buttons" }, find, cancel, settle)],
    start,
    stop,
    isOn: () => ticket !== null,
    /** Carries a search on with other variants or another clock. */
    revise() {
      if (!ticket) stop();
      else if (wanted().variants.length) send();
      else stop("Choose at least one game.");
    },
  };
}
