/** A player's hand on the board. A move shows at once, and is taken back if it is refused. */

import { digitOf, interpret } from "../board/keypad.js";
import { cellsOf, contains, EMPTY, moveAt, placeName } from "../board/places.js";
import { choice } from "../ui/controls.js";
import { onKey } from "../ui/dom.js";
import { explainWith } from "../ui/notices.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Table } from "./table.js" */
/** @import { Telling } from "./words.js" */

/** A hint that comes sooner than this needs no word that it is on its way. */
const SLOW_HINT_MS = 150;

export class Turns {
  /** @type {Move | null} Sent, and not yet confirmed. */
  #pending = null;
  /** @type {Replies["hint"] | null} */
  #hint = null;
  /** @type {Region | null} Named by a digit, and waiting for the digit that names its cell. */
  #region = null;
  /** @type {(() => void)[]} On one screen, what the next player did before that was confirmed. */
  #ahead = [];
  /** The mark to place where there is a choice. */
  #mark = "";
  /** Settles once the last move sent has been answered. */
  settled = Promise.resolve();
  #chooser = choice("mark", "Place", (mark) => this.#choose(mark));
  element = this.#chooser.element;
  #server;
  #table;
  #telling;

  /**
   * @param {Connection} server
   * @param {Table} table
   * @param {Telling & {game: Game}} telling
   * @param {AbortSignal} signal
   */
  constructor(server, table, telling, signal) {
    this.#server = server;
    this.#table = table;
    this.#telling = telling;
    this.element.classList.add("chooser");
    table.board.hand = this;
    onKey((event) => this.#pressed(event), signal);
  }

  get game() {
    return this.#telling.game;
  }

  /** Whether the person at this screen is to move. */
  get toMove() {
    const { game, me } = this.#telling;
    return game.status === "playing" && (game.turn === me || game.mode === "self");
  }

  /** @param {Telling & {game: Game}} telling */
  update(telling) {
    if (telling.game.game !== this.game.game || telling.game.seq !== this.game.seq) {
      this.#pending = this.#region = null;
      this.#hint = null;
    }
    if (telling.game.game !== this.game.game) this.#ahead = [];
    this.#telling = telling;
    this.#draw();
    while (!this.#pending && this.#ahead.length) this.#ahead.shift()?.();
  }

  /** @param {Cell} cell */
  resolve(cell) {
    if (!this.toMove || this.#pending) return undefined;
    return moveAt(this.game.legal, cell, this.#telling.variant.falls, this.#mark);
  }

  /** @param {Cell} cell */
  pick(cell) {
    this.#inOrder(() => {
      const move = this.resolve(cell);
      if (move) this.#play(move);
      else if (!this.#pending) this.advise(this.#obstacle(cell));
    });
  }

  /** @param {string} text */
  advise(text) {
    this.#table.advise(text);
  }

  async hint() {
    await this.settled;
    if (!this.toMove) return this.advise("A hint waits for your turn.");
    const { game, seq } = this.game;
    const wanted = () => game === this.game.game && seq === this.game.seq && !this.#pending;
    const slow = setTimeout(() => wanted() && this.advise("Working out a hint…"), SLOW_HINT_MS);
    const hint = await this.#server.ask("hint", { game }).finally(() => clearTimeout(slow));
    if (!wanted() || hint.seq !== seq) return;
    this.#hint = hint;
    this.#mark = hint.move[2];
    this.#draw();
    const text = hint.reason === "estimate" ? `Estimate: ${hint.text}` : hint.text;
    const place = placeName(this.#telling.variant, hint.move);
    this.#table.advise(text, `Hint: ${hint.move[2]} at ${place}.`);
  }

  /**
   * Acts now, or on one screen after the last move, so that nobody waits for the network.
   * @param {() => void} act
   */
  #inOrder(act) {
    if (this.#pending && this.game.mode === "self" && this.#server.online) this.#ahead.push(act);
    else act();
  }

  /** @param {Move} move */
  #play(move) {
    const [x, y, mark] = move;
    const { game, seq } = this.game;
    this.#pending = move;
    this.#hint = null;
    this.#draw();
    const takeBack = (/** @type {string} */ reason) => {
      if (this.#pending === move) this.#pending = null;
      this.#ahead = [];
      this.#draw();
      this.advise(`Your move was taken back. ${reason}`);
    };
    const sent = this.#server.ask("move", { game, seq, x, y, mark });
    this.settled = sent.then(() => {}, explainWith(takeBack));
  }

  /** @param {Cell} cell */
  #obstacle([x, y]) {
    if (this.game.status !== "playing") return "";
    if (!this.toMove) return "It is not your turn yet.";
    if (this.#telling.variant.falls) return "There is no move in that column.";
    if (cellsOf(this.game.rows)[y][x] !== EMPTY) return "That cell is taken.";
    return `Play ${this.game.regions.length ? "in a highlighted area" : "on a cell with a dot"}.`;
  }

  /** The marks to choose from; none unless some cell offers, or the variant promises, a choice. */
  #choices() {
    const { game, variant } = this.#telling;
    const cells = new Set(game.legal.map(([x, y]) => `${x},${y}`));
    const offered = cells.size < game.legal.length ? game.legal.map((move) => move[2]) : [];
    const promised = variant.marks.filter((marks) => [...marks].length > 1).join("");
    return [...new Set([...promised, ...offered])];
  }

  /** @param {string} mark */
  #choose(mark) {
    this.#mark = mark;
    this.#draw();
  }

  #draw() {
    const marks = this.#choices();
    if (!marks.includes(this.#mark)) this.#mark = marks[0] ?? "";
    this.element.hidden = !marks.length;
    this.#chooser.show(
      marks.map((name) => ({ name, title: name })),
      this.#mark,
    );
    const region = this.#region;
    const legal = region ? this.game.legal.filter((move) => contains(region, move)) : undefined;
    this.#table.show(this.#telling, { pending: this.#pending, hint: this.#hint, legal });
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const digit = digitOf(event);
    const mark = this.#choices().find((mark) => mark.toLowerCase() === event.key.toLowerCase());
    if (event.repeat) return false;
    if (digit) this.#inOrder(() => this.#dial(digit));
    else if (mark) this.#inOrder(() => this.#choose(mark));
    else if (event.key === "Escape" && this.#region) {
      this.#region = null;
      this.#draw();
    } else return false;
    return true;
  }

  /** @param {number} digit */
  #dial(digit) {
    const { cell, region } = interpret(digit, this.#telling.variant, this.game, this.#region);
    this.#region = (this.toMove && region) || null;
    if (cell) this.pick(cell);
    this.#draw();
  }
}
