/** A player's hand on the board. A move shows at once, and is taken back if it is refused. */

import { Chooser } from "../board/chooser.js";
import { digitOf } from "../board/keypad.js";
import { Keys } from "../board/keys.js";
import { obstacle } from "../board/obstacle.js";
import { contains, isLift, moveAt, placeName } from "../board/places.js";
import { onKey } from "../ui/dom.js";
import { explainWith } from "../ui/notices.js";
import { moverOf } from "./movers.js";

/** @import { Act } from "../board/keys.js" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Table } from "./table.js" */
/** @import { Telling } from "./words.js" */

/** A hint that comes sooner than this needs no word that it is on its way. */
const SLOW_HINT_MS = 150;
/** A move that is confirmed sooner than this is never drawn as pending. */
const SLOW_MOVE_MS = 500;

export class Turns {
  /** @type {Move | null} Sent, and not yet confirmed. */
  #pending = null;
  /** @type {Replies["hint"] | null} */
  #hint = null;
  /** @type {Act[]} What was done towards the next move before that was confirmed. */
  #ahead = [];
  /** Settles once the last move sent has been answered. */
  settled = Promise.resolve();
  #chooser = new Chooser((mark) => this.#inOrder(() => this.#choose(mark)));
  #keys = new Keys(
    {
      telling: () => this.#telling,
      toMove: () => this.toMove,
      attempt: (cell, early) => this.#attempt(cell, early),
      choose: (mark) => this.#choose(mark),
      draw: () => this.#draw(),
    },
    this.#chooser,
  );
  element = this.#chooser.element;
  #server;
  #table;
  #telling;
  #signal;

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
    this.#signal = signal;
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
    const another = telling.game.game !== this.game.game;
    const changed = another || telling.game.seq !== this.game.seq;
    if (changed) this.#pending = this.#keys.region = this.#hint = null;
    const { mode, history, turn } = telling.game;
    const movesAgain = mode === "self" || moverOf(telling.game, history.length - 1) === turn;
    if (another || (changed && !movesAgain)) this.#ahead = [];
    this.#telling = telling;
    this.#chooser.update(telling, this.toMove);
    this.#draw();
    if (another) this.#table.board.reveal();
    while (!this.#pending && this.#ahead.length) this.#ahead.shift()?.(true);
  }

  /** @param {Cell} cell */
  resolve(cell) {
    if (!this.toMove || this.#pending) return undefined;
    return moveAt(this.#moves(), cell, this.#telling.variant.falls);
  }

  /** @param {Cell} cell */
  pick(cell) {
    this.#inOrder((early) => this.#attempt(cell, early));
  }

  /** @param {KeyboardEvent} event */
  dials(event) {
    return digitOf(event) !== null && this.#keys.digitsPlay;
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
    this.#chooser.select(hint.move[2]);
    this.#draw();
    const text = hint.reason === "estimate" ? `Estimate: ${hint.text}` : hint.text;
    const place = placeName(this.#telling.variant, hint.move);
    const lift = isLift(this.game.rows, hint.move) ? "lift " : "";
    this.#table.advise(text, `Hint: ${lift}${hint.move[2]} at ${place}.`);
  }

  /**
   * Acts now, or after the last move where the next may be made at this screen too. So nobody has
   * to wait for the network between lifting a mark and putting it down.
   * @param {Act} act
   */
  #inOrder(act) {
    const mayMoveAgain = this.game.mode === "self" || this.#telling.variant.max_moves;
    if (this.#pending && mayMoveAgain && this.#server.online) this.#ahead.push(act);
    else act(false);
  }

  /** The legal moves; where there is a choice, those that place the selected mark. */
  #moves() {
    const mark = this.toMove && this.#chooser.selected;
    return mark ? this.game.legal.filter((move) => move[2] === mark) : this.game.legal;
  }

  /**
   * @param {Cell | undefined} cell
   * @param {boolean} early If so, a mark that was selected since has not been seen.
   */
  #attempt(cell, early) {
    const move = cell && this.resolve(cell);
    const { replaced, selected } = this.#chooser;
    if (move && early && replaced) {
      this.#ahead = [];
      this.advise(`${replaced} cannot be played now, so ${selected} is selected.`);
    } else if (move) this.#play(move);
    else if (!this.#pending) this.advise(obstacle(this.#telling, this.toMove, cell, selected));
  }

  /** @param {Move} move */
  #play(move) {
    const [x, y, mark] = move;
    const { game, seq } = this.game;
    this.#pending = move;
    this.#hint = null;
    this.#chooser.select(mark);
    this.#draw();
    setTimeout(() => {
      if (this.#pending !== move || this.#signal.aborted) return;
      this.#table.board.doubted = move;
      this.#draw();
    }, SLOW_MOVE_MS);
    const takeBack = (/** @type {string} */ reason) => {
      // A result or another game has replaced the move, and its words matter more.
      if (game !== this.game.game || this.game.status === "over") return;
      if (this.#pending === move) this.#pending = null;
      this.#ahead = [];
      this.#draw();
      this.advise(`Your move was taken back. ${reason}`);
    };
    const sent = this.#server.ask("move", { game, seq, x, y, mark });
    this.settled = sent.then(() => {}, explainWith(takeBack));
  }

  /** @param {string} mark */
  #choose(mark) {
    const allowed = this.#chooser.allows(mark);
    if (allowed) this.#chooser.select(mark);
    this.#draw();
    if (!allowed && this.game.status === "playing") this.advise(`${mark} cannot be played now.`);
  }

  #draw() {
    const { board } = this.#table;
    if (board.doubted !== this.#pending) board.doubted = null;
    this.#chooser.draw(this.#keys.digitsPlay);
    const { region } = this.#keys;
    const legal = this.#moves().filter((move) => !region || contains(region, move));
    this.#table.show(this.#telling, { pending: this.#pending, hint: this.#hint, legal });
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const act = this.#keys.meaning(event);
    // A held key is used up all the same, or a numpad's arrow would scroll the page.
    if (act && !event.repeat) this.#inOrder(act);
    return act !== null;
  }
}
