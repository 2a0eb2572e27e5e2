/** The line under a game's headline. Of all that could be said there, it shows what matters most. */

import { h, write } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { countdown, situation, whyCalledOff } from "./situation.js";
import { queued } from "./words.js";

/** @import { Live } from "./situation.js" */

/** `busy` is repeated each second while it holds, so silence means that the engine is thinking. */
const BUSY_MS = 2500;
/** How long advice may hide a countdown. */
const ADVICE_MS = 2000;
/** A move that is confirmed sooner than this needs no word that it is on its way. */
const SENDING_MS = 600;
const SENDING = "Sending your move… It is not played until the server has it.";

export class Detail {
  element = h("p", { class: "detail", id: "detail", tabindex: -1 });
  /** @type {Live | null} */
  #telling = null;
  #advice = { text: "", since: 0 };
  #note = "";
  #calledOff = "";
  /** @type {(Events["busy"] & {heard: number}) | null} */
  #busy = null;
  /** @type {number | null} When the move that is still unconfirmed was made. */
  #sent = null;
  /** What was last announced as urgent, without its numbers. */
  #warned = "";

  /** Whether a move has gone unconfirmed for long enough to be in doubt. */
  get #sending() {
    return this.#sent !== null && performance.now() - this.#sent > SENDING_MS;
  }

  /** The game's situation, whatever else is on show. */
  get usual() {
    return this.#telling ? this.#calledOff || situation(this.#telling) : "";
  }

  /** @param {Live} telling */
  tell(telling) {
    const before = this.#telling?.game;
    const same = telling.game.game === before?.game;
    if (!same || telling.game.seq !== before.seq) {
      this.#advice.text = "";
      this.#calledOff = same ? whyCalledOff(telling, before) : "";
    }
    this.#telling = telling;
  }

  /** @param {string} text Stays until the position changes. */
  advise(text) {
    this.#advice = { text, since: performance.now() };
  }

  /** @param {string} text Stays until it is replaced. */
  note(text) {
    if (text && text !== this.#note) {
      announce(text);
      this.#advice.text = "";
    }
    this.#note = text;
  }

  /** @param {boolean} pending Whether a move awaits the server's word. */
  expect(pending) {
    this.#sent = pending ? (this.#sent ?? performance.now()) : null;
  }

  /** @param {Events["busy"]} event */
  hearBusy(event) {
    if (event.game === this.#telling?.game.game)
      this.#busy = { ...event, heard: performance.now() };
  }

  /** The engine's place in the queue, in words, while it has one. */
  #queue() {
    const [telling, busy] = [this.#telling, this.#busy];
    if (!telling || !busy || performance.now() - busy.heard > BUSY_MS) return "";
    const { game, seq, status } = telling.game;
    const holds = busy.game === game && busy.seq === seq && status === "playing";
    return holds ? queued(telling, busy.ahead) : "";
  }

  draw() {
    if (!this.#telling) return;
    const pressing = this.#sending ? SENDING : this.#queue();
    const counting = countdown(this.#telling);
    const stale = counting && performance.now() - this.#advice.since > ADVICE_MS;
    const news = pressing || (stale ? "" : this.#advice.text) || counting || this.#note;
    write(this.element, news || this.usual);
    this.element.classList.toggle("advice", news !== "");

    const urgent = pressing || counting;
    const kind = urgent.replace(/\d+/g, "");
    if (urgent && kind !== this.#warned) announce(urgent);
    this.#warned = kind;
  }
}
