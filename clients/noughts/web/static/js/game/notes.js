/** What engines and bots say of their moves. Nothing here is a live region, so none of it is spoken. */

import { assign, fill, h } from "../ui/dom.js";

/** @import { Page } from "../router.js" */

const SCALE = "The mover's own estimate: +1 that it wins, −1 that it loses";
const VALUE = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} value */
function signed(value) {
  const digits = VALUE.format(Math.abs(value));
  return Number(digits) === 0 ? digits : `${value < 0 ? "−" : "+"}${digits}`;
}

/**
 * A note's value and its words. Empty if it has neither.
 * @param {Note | null | undefined} note
 */
export function noteParts(note) {
  const value = typeof note?.value === "number" && h("b", { title: SCALE }, signed(note.value));
  const words = note?.text && h("bdi", {}, note.text);
  return value && words ? [value, " ", words] : [value || words].filter(Boolean);
}

/**
 * Two lines under a plate. The pointer, a tap or the focus opens a longer note over the board.
 * @param {number} seat
 */
function slot(seat) {
  const words = h("p");
  const element = h("div", { class: "note", "data-seat": seat }, words);
  let drawn = "";
  /** @type {(note: Note | null | undefined, name: string | undefined) => void} */
  function show(note, name) {
    if (drawn === JSON.stringify([note, name])) return;
    drawn = JSON.stringify([note, name]);
    const parts = noteParts(note);
    fill(words, parts.length > 0 && h("span", { class: "unseen" }, `${name}'s note: `), ...parts);
    // One that has the focus keeps it through a move with no note.
    assign(element, { tabindex: (parts.length > 0 || element.matches(":focus")) && 0 });
  }
  return { element, show };
}

/**
 * Each seat's latest note, for a watcher. The room is there from the start, so nothing moves for a
 * note. Call this before watching, because notes may arrive before their game is on screen.
 * @param {Page} page
 * @param {boolean} always Keep the room between people too, because another game will follow.
 */
export function watchedNotes({ server, signal }, always) {
  const slots = [slot(0), slot(1)];
  const element = h("div", { class: "notes", hidden: true }, ...slots.map((one) => one.element));
  /** @type {Events["noted"] | null} */
  let latest = null;
  /** @type {Game | null} */
  let showing = null;

  function draw() {
    const notes = latest?.game === showing?.game ? latest?.notes : null;
    for (const [seat, one] of slots.entries()) one.show(notes?.[seat], showing?.seats[seat]?.name);
  }

  server.on(
    "noted",
    (event) => {
      latest = event;
      draw();
    },
    signal,
  );
  return {
    element,
    /** @param {Game} game */
    show(game) {
      const undone = game.game === showing?.game && game.history.length < showing.history.length;
      if (undone && latest && latest.seq < game.seq) latest = null;
      showing = game;
      element.hidden = !always && !game.seats.some((seat) => seat && seat.kind !== "human");
      draw();
    },
  };
}
