/** The dialog in which one game is stepped through. */

import { fill, h } from "../static/js/ui/dom.js";
import { drawBoard } from "./board.js";
import { ENGINES, resultOf, unpack } from "./games.js";

/** @typedef {import("./games.js").Game} Game */
/** @typedef {import("./games.js").Details} Details */

/** @param {(step: number) => void} turnTo Opens the game before (-1) or after (1) this one. */
export function createViewer(turnTo) {
  /** @type {{game: Game, details: Details} | undefined} */
  let shown;
  /** @type {Game | undefined} */
  let wanted;
  let ply = 0;

  const title = h("h2", { id: "viewer-title" });
  const result = h("p", { class: "minor" });
  const picture = h("div", { class: "picture" });
  const caption = h("div", { class: "caption", role: "status" });
  const ending = h("div", { class: "ending" });
  const oninput = () => goTo(slider.valueAsNumber);
  const slider = h("input", { type: "range", min: 0, "aria-label": "Move", oninput });
  /** @type {(label: string, text: string, onclick: () => void) => HTMLElement} */
  const button = (label, text, onclick) =>
    h("button", { type: "button", "aria-label": label, title: label, onclick }, text);
  const forward = button("Next move", "›", () => goTo(ply + 1));
  forward.autofocus = true;
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => goTo(ply - 1),
    ArrowRight: () => goTo(ply + 1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    p: () => turnTo(-1),
    n: () => turnTo(1),
  };
  const dialog = h(
    "dialog",
    { "aria-labelledby": title.id, onkeydown },
    h(
      "header",
      {},
      h("div", {}, title, result),
      button("Close", "×", () => dialog.close()),
    ),
    picture,
    h(
      "div",
      { class: "steps" },
      button("Start", "«", keys.Home),
      button("Previous move", "‹", keys.ArrowLeft),
      slider,
      forward,
      button("End", "»", keys.End),
    ),
    caption,
    ending,
    h(
      "footer",
      {},
      button("Previous game", "Previous game", keys.p),
      h("span", { class: "minor wide" }, "Keys: ← → Home End P N Esc"),
      button("Next game", "Next game", keys.n),
    ),
  );

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** @param {number} to */
  function goTo(to) {
    if (!shown) return;
    const { game, details } = shown;
    ply = Math.max(0, Math.min(game.length, to));
    slider.max = `${game.length}`;
    slider.value = `${ply}`;
    fill(picture, drawBoard(details, ply));
    fill(caption, ...describeMove(game, details, ply));
  }

  /** @param {Game} game */
  async function open(game) {
    wanted = game;
    const details = await unpack(game);
    if (wanted !== game) return;
    shown = { game, details };
    const [message, ask] = details.failure ?? [];
    fill(title, `${ENGINES[game.seats[0]]} against ${ENGINES[game.seats[1]]}`);
    fill(result, `${resultOf(game)} · ${game.id}`);
    fill(ending, message && h("p", { class: "failed" }, message), ask && h("code", {}, ask));
    goTo(message ? game.length : details.opening);
    if (!dialog.open) dialog.showModal();
  }

  return { dialog, open };
}

/**
 * @param {Game} game
 * @param {Details} details
 * @param {number} ply
 */
function describeMove(game, details, ply) {
  if (ply === 0) return [h("p", {}, `The start. ${ENGINES[game.seats[0]]} moves first.`)];
  const [x, y, mark] = details.moves[ply - 1];
  const [action, origin] = details.changes[ply]?.[1] ?? [];
  const name = ENGINES[game.seats[details.movers[ply - 1] ?? (ply - 1) % 2]];
  const verb = action === "lift" ? "lifts" : "plays";
  const who = ply <= details.opening ? "the opening has" : `${name} ${verb}`;
  const from = origin ? `, from (${origin.join(", ")})` : "";
  const seconds = details.times[ply - 1];
  const took = seconds === null ? "" : ` in ${duration(seconds)}`;
  const [text, value] = details.notes[ply - 1] ?? ["", null];
  const note = [text, value !== null && `Value ${value > 0 ? "+" : ""}${value}`].filter(Boolean);
  return [
    h("p", {}, `Move ${ply} of ${game.length}: ${who} ${mark} at (${x}, ${y})${from}${took}.`),
    note.length > 0 && h("p", { class: "note" }, note.join(" · ")),
  ];
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 0.001) return "under 1 ms";
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds} s`;
}
