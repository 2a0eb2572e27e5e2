/** A game in a frame: its board, its two seats, and two lines about it. */

import { boardInWords } from "../board/cell-words.js";
import { Picture } from "../board/picture.js";
import { gameScene, positionScene } from "../board/scene.js";
import { moveInWords } from "../game/move-words.js";
import { countdown } from "../game/situation.js";
import { cause, headline, occasion } from "../game/words.js";
import { assign, every, fill, h, write } from "../ui/dom.js";
import { timeControl } from "../ui/format.js";
import { fullPageLink, spokenWhileFocused } from "./parts.js";
import { seatLine } from "./seat.js";

/** @import { Live } from "../game/situation.js" */
/** @import { Embed } from "./main.js" */

export class GameScreen {
  fullPage = fullPageLink();
  /** For the buttons that step through a finished game. */
  controls = h("div", { class: "controls" });
  #title = h("h1");
  #picture = new Picture();
  #board = h("div", { class: "board", role: "img" }, this.#picture.element);
  #seats = [seatLine(0), seatLine(1)];
  #headline = sentence("status");
  #detail = sentence("detail");
  #words = h("div", { class: "words" }, this.#headline.element, this.#detail.element);
  element = h(
    "div",
    { class: "game" },
    this.#title,
    ...this.#seats.map((seat) => seat.element),
    h("div", { class: "frame" }, this.#board),
    spokenWhileFocused(this.#words),
    this.controls,
    this.fullPage.element,
  );
  /** @type {Game | null} */
  #game = null;
  /** @type {{moves: number, position: Step} | null} Shown in place of the final position. */
  #earlier = null;
  #trouble = "";
  #catalog;
  #prefix;

  /**
   * @param {Embed} embed
   * @param {string} [prefix] Leads the heading, as in "TV".
   */
  constructor({ link, catalog, signal }, prefix = "") {
    this.#catalog = catalog;
    this.#prefix = prefix;
    // Without the server, a clock that ran on would show a time that may not be true.
    every(100, () => link.online && this.#game?.status === "playing" && this.#tick(), signal);
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    this.draw();
  }

  /**
   * Shows the position of a finished game after some of its moves.
   * @param {number} moves
   * @param {Step} position
   */
  rewind(moves, position) {
    this.#earlier = moves === this.#game?.history.length ? null : { moves, position };
    this.explain("");
  }

  /** @param {string} trouble Why the game cannot be stepped through, or "". */
  explain(trouble) {
    this.#trouble = trouble;
    this.draw();
  }

  draw() {
    const telling = this.#telling();
    if (!telling) return;
    const { game, variant } = telling;
    const clock = game.clock && game.mode !== "exhibition" && timeControl(game.clock);
    const title = [this.#prefix, variant.title, occasion(game), clock];
    write(this.#title, title.filter(Boolean).join(" · "));
    assign(this.element, { "data-game": game.game });
    for (const seat of this.#seats) seat.show(telling);
    this.#drawBoard(telling);
    this.#tick();
  }

  /** @returns {Live | null} */
  #telling() {
    const game = this.#game;
    return game && { game, variant: this.#catalog.variantOf(game), me: null };
  }

  /** @param {Live} telling */
  #drawBoard({ game, variant }) {
    const last = this.#history(game).at(-1);
    const earlier = this.#earlier && { ...positionScene(this.#earlier.position, last), lines: [] };
    const scene = { ...gameScene(game, variant), ...earlier, legal: game.legal };
    const { width, height } = variant;
    this.#picture.draw({ ...scene, last: scene.lines?.length ? null : last });
    this.#board.style.setProperty("--columns", `${width}`);
    this.#board.style.setProperty("--rows", `${height}`);
    assign(this.#board, { "aria-label": boardInWords(scene) });
  }

  /** @param {Game} game */
  #history(game) {
    return game.history.slice(0, this.#earlier?.moves);
  }

  #tick() {
    const telling = this.#telling();
    if (!telling) return;
    const { game } = telling;
    const history = this.#history(game);
    const { effect } = this.#earlier?.position ?? game;
    const moved = history.length ? moveInWords(telling, history.length - 1, effect) : "";
    for (const seat of this.#seats) seat.tick(game);
    if (this.#earlier) {
      this.#headline.show(`Move ${history.length} of ${game.history.length}.`, game);
      this.#detail.show(moved || "The start.", game);
      return;
    }
    const urgent = countdown(telling);
    this.#headline.show(headline(telling, game.turn), game);
    this.#detail.show(this.#trouble || urgent || cause(telling) || moved, game);
    // A countdown would be read out every second.
    assign(this.#detail.element, { "aria-hidden": urgent !== "" });
  }
}

/**
 * One line of text. If it is too long, the name that begins it is cut before what it says of them.
 * @param {string} id
 */
function sentence(id) {
  const element = h("p", { id });
  /** @type {(text: string, game: Game) => void} */
  function show(text, { seats }) {
    if (element.textContent === text) return;
    const names = seats.map((seat) => seat?.name ?? "").sort((a, b) => b.length - a.length);
    const name = names.find((name) => text.startsWith(name)) ?? "";
    fill(element, name && h("bdi", {}, name), h("span", {}, text.slice(name.length)));
    assign(element, { title: text });
  }
  return { element, show };
}
