/** A game on screen: plates and board on one side; on the other its state in words, and a panel. */

import { Board } from "../board/board.js";
import { cellsOf } from "../board/places.js";
import { assign, every, h, write } from "../ui/dom.js";
import { timeControl } from "../ui/format.js";
import { announce, setTitle } from "../ui/notices.js";
import { age, plates } from "./plates.js";
import { cause, headline, lastMove, occasion, queued } from "./words.js";

/** @import { Telling } from "./words.js" */

/** A headline with a longer name in it is set smaller, so that it keeps its height. */
const LONG_HEADLINE = 24;
/** `busy` is repeated each second while it holds, so silence means that the engine is thinking. */
const BUSY_MS = 2500;

export class Table {
  board = new Board();
  frame = h("div", { class: "frame" }, this.board.element);
  panel = h("div", { class: "panel" });
  #title = h("h1", { class: "eyebrow" });
  #headline = h("p", { class: "headline", id: "status" });
  #detail = h("p", { class: "detail", id: "detail" });
  #plates;
  #prefix;
  /** @type {(Telling & {game: Game}) | null} */
  #telling = null;
  /** Shown in place of the usual detail until the position changes. */
  #advice = "";
  /** @type {(Events["busy"] & {heard: number}) | null} */
  #busy = null;

  /**
   * @param {AbortSignal} signal
   * @param {string} [prefix] Leads the heading, as in "TV".
   */
  constructor(signal, prefix = "") {
    this.#plates = plates(signal);
    this.#prefix = prefix;
    const status = h("div", { class: "status" }, this.#title, this.#headline, this.#detail);
    this.element = h(
      "div",
      { class: "table" },
      h("div", { class: "play" }, this.#plates.element, this.frame),
      h("div", { class: "side" }, status, this.panel),
    );
    every(250, () => this.#writeDetail(), signal);
  }

  /**
   * Shows all but the board.
   * @param {Telling & {game: Game}} telling
   */
  tell(telling) {
    const before = this.#telling?.game;
    const { game, variant } = telling;
    this.#telling = telling;
    const words = headline(telling, game.turn);
    if (game.game !== before?.game || game.seq !== before.seq) {
      this.#advice = "";
      announce(
        [change(telling, before), words, cause(telling, game.history.length)].join(" ").trim(),
      );
    }
    const clock = game.clock && game.mode !== "exhibition" && timeControl(game.clock);
    const title = [
      this.#prefix,
      variant.title,
      occasion(game),
      clock,
      game.private && game.mode !== "self" && "Private",
    ];
    write(this.#title, title.filter(Boolean).join(" · "));
    write(this.#headline, words);
    this.#headline.classList.toggle("long", words.length > LONG_HEADLINE);
    assign(this.element, { "data-game": game.game });
    setTitle(this.#prefix || words.replace(/\.$/, ""));
    this.#plates.show(telling);
    this.#writeDetail();
  }

  /**
   * Shows the game.
   * @param {Telling & {game: Game}} telling
   * @param {{pending?: Move | null, hint?: Replies["hint"] | null, legal?: Move[]}} [extras]
   *   `pending` is a move that the server has yet to confirm.
   */
  show(telling, { pending, hint, legal } = {}) {
    const { game, variant } = telling;
    const cells = cellsOf(game.rows);
    if (pending) cells[pending[1]][pending[0]] = pending[2];
    this.tell(telling);
    this.board.draw({
      id: game.game,
      rows: cells.map((row) => row.join("")),
      regions: game.regions,
      legal: legal ?? game.legal,
      falls: variant.falls,
      lines: game.outcome?.lines,
      last: pending ?? (game.outcome?.lines.length ? null : game.history.at(-1)),
      hint: hint?.move,
      estimated: hint?.reason === "estimate",
    });
  }

  /**
   * Says something about this position, such as a hint or why a move was refused.
   * @param {string} text
   * @param {string} [unseen] Said first, for those who cannot see the board.
   */
  advise(text, unseen = "") {
    this.#advice = text;
    if (text) announce(`${unseen} ${text}`.trim());
    this.#writeDetail();
  }

  /**
   * Says that the engine which is to move is waiting for a worker.
   * @param {Events["busy"]} event
   */
  hearBusy(event) {
    if (event.game !== this.#telling?.game.game) return;
    const known = this.#queue();
    this.#busy = { ...event, heard: performance.now() };
    if (!known && this.#queue()) announce(this.#queue());
    this.#writeDetail();
  }

  /** The engine's place in the queue, in words, while it has one. */
  #queue() {
    const [telling, busy] = [this.#telling, this.#busy];
    if (!telling || !busy || performance.now() - busy.heard > BUSY_MS) return "";
    const { game, seq, status } = telling.game;
    const holds = busy.game === game && busy.seq === seq && status === "playing";
    return holds ? queued(telling, busy.ahead) : "";
  }

  #writeDetail() {
    if (!this.#telling) return;
    const news = this.#queue() || this.#advice;
    write(this.#detail, news || detail(this.#telling));
    this.#detail.classList.toggle("advice", news !== "");
  }
}

/**
 * What has just happened, for those who cannot see the board.
 * @param {Telling & {game: Game}} telling
 * @param {Game | undefined} before
 */
function change(telling, before) {
  const { game } = telling;
  if (game.game !== before?.game) return `${telling.variant.title}.`;
  if (game.history.length < before.history.length) return "Move taken back.";
  const added = game.history.slice(before.history.length);
  const upTo = (/** @type {number} */ n) => game.history.slice(0, before.history.length + n + 1);
  return added.map((_, n) => lastMove(telling, upTo(n))).join(" ");
}

/** @param {Telling & {game: Game}} telling */
function detail(telling) {
  const { game, variant, me } = telling;
  if (game.status === "over") return cause(telling, game.history.length);
  const absent = game.seats.find((seat, n) => n !== me && typeof seat?.away === "number");
  if (absent) {
    const seconds = Math.max(0, Math.ceil((absent.away ?? 0) - age(game)));
    return `${absent.name} has left, and has ${seconds} s to come back.`;
  }
  if (game.rated && game.turn === me && game.history.length < 2) {
    return `${variant.description} Move soon, or the game is called off.`;
  }
  return variant.description;
}
