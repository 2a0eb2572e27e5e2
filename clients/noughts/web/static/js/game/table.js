/** A game on screen: plates and board on one side; on the other its state in words, and a panel. */

import { Board } from "../board/board.js";
import { gameScene, withPending } from "../board/scene.js";
import { assign, every, h, write } from "../ui/dom.js";
import { timeControl } from "../ui/format.js";
import { announce, setTitle } from "../ui/notices.js";
import { Detail } from "./detail.js";
import { newsInWords, taskInWords } from "./move-words.js";
import { plates } from "./plates.js";
import { headline, occasion } from "./words.js";

/** @import { Telling } from "./words.js" */

/** A headline with a longer name in it is set smaller, so that it keeps its height. */
const LONG_HEADLINE = 24;

export class Table {
  board = new Board();
  frame = h("div", { class: "frame" }, this.board.element);
  panel = h("div", { class: "panel" });
  /** For small controls beside the headline. */
  tools = h("div", { class: "tools" });
  /** For the answers to what the line under the headline says. */
  answers = h("div", { class: "replies" });
  #title = h("h1", { class: "eyebrow" });
  #headline = h("p", { class: "headline", id: "status" });
  #detail = new Detail();
  #plates;
  #prefix;
  /** @type {(Telling & {game: Game}) | null} */
  #telling = null;

  /**
   * @param {AbortSignal} signal
   * @param {string} [prefix] Leads the heading, as in "TV".
   * @param {Element} [notes] Goes between the plates and the board.
   */
  constructor(signal, prefix = "", notes = undefined) {
    this.#plates = plates(signal);
    this.#prefix = prefix;
    const status = h(
      "div",
      { class: "status" },
      this.#title,
      h("div", { class: "status-line" }, this.#headline, this.tools),
      h("div", { class: "status-line" }, this.#detail.element, this.answers),
    );
    this.element = h(
      "div",
      { class: "table" },
      h("div", { class: "play" }, this.#plates.element, notes, this.frame),
      h("div", { class: "side" }, status, this.panel),
    );
    every(250, () => this.#detail.draw(), signal);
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
    this.#detail.tell(telling);
    if (game.game !== before?.game || game.seq !== before.seq) {
      const why = game.status === "playing" ? taskInWords(telling) : this.#detail.usual;
      announce([newsInWords(telling, before), words, why].join(" ").trim());
    }
    const clock = game.clock && game.mode !== "exhibition" && timeControl(game.clock);
    const title = [
      this.#prefix,
      variant.title,
      occasion(game),
      clock,
      game.private && game.mode !== "self" && "Private",
      game.counted === false && "Not counted",
    ];
    write(this.#title, title.filter(Boolean).join(" · "));
    write(this.#headline, words);
    this.#headline.classList.toggle("long", words.length > LONG_HEADLINE);
    assign(this.element, { "data-game": game.game });
    setTitle(this.#prefix || words.replace(/\.$/, ""));
    this.#plates.show(telling);
    this.#detail.draw();
  }

  /**
   * Shows the game.
   * @param {Telling & {game: Game}} telling
   * @param {{pending?: Move | null, hint?: Replies["hint"] | null, legal?: Move[]}} [extras]
   *   `pending` is a move that the server has yet to confirm.
   */
  show(telling, { pending, hint, legal } = {}) {
    const { game, variant } = telling;
    this.#detail.expect(Boolean(pending));
    this.tell(telling);
    const scene = {
      ...gameScene(game, variant),
      legal: legal ?? game.legal,
      last: game.outcome?.lines.length ? null : game.history.at(-1),
      hint: hint?.move,
      estimated: hint?.reason === "estimate",
    };
    this.board.draw(pending ? withPending(scene, pending) : scene);
  }

  /**
   * Says something about this position, such as a hint or why a move was refused.
   * @param {string} text
   * @param {string} [unseen] Said first, for those who cannot see the board.
   */
  advise(text, unseen = "") {
    this.#detail.advise(text);
    if (text) announce(`${unseen} ${text}`.trim());
    this.#detail.draw();
  }

  /**
   * Says that the engine which is to move is waiting for a worker.
   * @param {Events["busy"]} event
   */
  hearBusy(event) {
    this.#detail.hearBusy(event);
    this.#detail.draw();
  }

  /**
   * Says something for as long as it holds, such as that a rematch is on offer.
   * @param {string} text
   */
  note(text) {
    this.#detail.note(text);
    this.#detail.draw();
  }

  /**
   * Shows a player's phrase by their plate.
   * @param {number} seat
   * @param {string} text
   */
  say(seat, text) {
    this.#plates.say(seat, text);
  }

  focusBoard() {
    const cursor = this.board.element.querySelector("[tabindex='0']");
    if (cursor instanceof HTMLElement) cursor.focus();
  }

  /** For when the focused control is about to go: the focus rests where no key can do harm. */
  focusDetail() {
    this.#detail.element.focus({ preventScroll: true });
  }
}
