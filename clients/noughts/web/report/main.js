/** The list of games, and what leads to it: the tables, the filters and the address. */

import { byId, fill, h } from "../static/js/ui/dom.js";
import { ENGINES, GAMES, RANKING, resultOf } from "./games.js";
import { createViewer } from "./viewer.js";

const PAGE = 30;
/** @type {Record<string, (game: import("./games.js").Game, seat: number) => boolean>} */
const RESULTS = {
  Any: () => true,
  Wins: (game, seat) => game.winner !== null && game.winner !== 1 - seat,
  Draws: (game) => game.winner === null && game.reason === "rules",
  Losses: (game, seat) => game.winner !== null && game.winner !== seat,
  Failures: (game, seat) => game.reason !== "rules" && (seat < 0 || seat === game.turn),
};

const engineChoice = () =>
  h(
    "select",
    { onchange: filterGames },
    h("option", { value: -1 }, "Any"),
    ...RANKING.map((value) => h("option", { value }, ENGINES[value])),
  );
const [engine, against] = [engineChoice(), engineChoice()];
const options = Object.keys(RESULTS).map((name) => h("option", {}, name));
const outcome = h("select", { onchange: filterGames }, ...options);
const tally = h("p", { class: "minor", role: "status" });
const list = h("ul", { class: "card games" });
const more = h("button", { type: "button", onclick: () => showMore()?.focus() }, "Show more");
const viewer = createViewer(turnTo);
let chosen = GAMES;

function filterGames() {
  const [own, other] = [Number(engine.value), Number(against.value)];
  chosen = GAMES.filter((game) => {
    const [ownSeat, otherSeat] = [game.seats.indexOf(own), game.seats.indexOf(other)];
    if ((own >= 0 && ownSeat < 0) || (other >= 0 && otherSeat < 0)) return false;
    const seat = own < 0 && other >= 0 ? 1 - otherSeat : ownSeat;
    return (own < 0 || own !== other) && RESULTS[outcome.value](game, seat);
  });
  fill(tally, `${chosen.length.toLocaleString("en")} game${chosen.length === 1 ? "" : "s"}`);
  fill(list);
  showMore();
}

/** Returns the first link that it adds. */
function showMore() {
  const links = chosen.slice(list.children.length, list.children.length + PAGE).map((game) => {
    const [first, second] = game.seats.map((index) => ENGINES[index]);
    return h(
      "a",
      { href: `#${game.id}` },
      h("span", {}, `${first} against ${second}`),
      h("span", { class: game.reason === "rules" ? "" : "failed" }, resultOf(game)),
      h("span", { class: "minor" }, `${game.length} move${game.length === 1 ? "" : "s"}`),
    );
  });
  list.append(...links.map((link) => h("li", {}, link)));
  more.hidden = list.children.length === chosen.length;
  return links[0];
}

/** @param {number} step */
function turnTo(step) {
  const isOpen = (/** @type {{id: string}} */ game) => `#${game.id}` === location.hash;
  const games = chosen.some(isOpen) ? chosen : GAMES;
  const next = games.at((games.findIndex(isOpen) + step) % games.length);
  if (next) location.replace(`#${next.id}`);
}

function followAddress() {
  const game = GAMES.find(({ id }) => `#${id}` === location.hash);
  if (game) viewer.open(game);
  else viewer.dialog.close();
}

/** @param {MouseEvent} event */
function chooseFromTable({ target }) {
  if (!(target instanceof HTMLAnchorElement && target.dataset.engine)) return;
  engine.value = target.dataset.engine;
  against.value = target.dataset.against ?? "-1";
  outcome.value = target.dataset.result ?? "Any";
  filterGames();
}

/**
 * Makes a table one stop for the Tab key, with the arrow keys to move within it.
 * @param {HTMLTableElement} table
 */
function moveByArrows(table) {
  /** @type {Record<string, number[]>} */
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const links = [...table.querySelectorAll("a")];
  let current = links[0];
  for (const link of links.slice(1)) link.tabIndex = -1;
  table.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (!steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = steps[event.key];
    let x = /** @type {HTMLTableCellElement} */ (current.parentElement).cellIndex + across;
    let y = (current.closest("tr")?.rowIndex ?? 0) + down;
    while (table.rows[y]?.cells[x]?.children.length === 0) [x, y] = [x + across, y + down];
    table.rows[y]?.cells[x]?.querySelector("a")?.focus();
  });
}

byId("games").append(
  h(
    "div",
    { class: "filters" },
    h("label", {}, "Engine", engine),
    h("label", {}, "Against", against),
    h("label", {}, "Result", outcome),
  ),
  tally,
  list,
  more,
);
document.body.append(viewer.dialog);
document.querySelectorAll("table").forEach(moveByArrows);
document.addEventListener("click", chooseFromTable);
window.addEventListener("hashchange", followAddress);
viewer.dialog.addEventListener("close", () => {
  if (location.hash.startsWith("#arena-")) history.replaceState(null, "", "#");
});
filterGames();
followAddress();
