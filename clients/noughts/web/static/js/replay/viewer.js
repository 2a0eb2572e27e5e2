/** A replay on screen. It starts with the moves alone, and is given the verdicts later. */

import { positionScene } from "../board/scene.js";
import { forecast, isKnown } from "../game/evaluation.js";
import { Table } from "../game/table.js";
import { valueCaption } from "../game/value.js";
import { tournamentAddress } from "../tournament/address.js";
import { fill, h, write } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { betterMove, comment, ending, isProved, mistakes } from "./commentary.js";
import { moveList } from "./controls.js";
import { graph } from "./graph.js";
import { moveNote } from "./move-note.js";
import { stepButtons } from "./steps.js";

/** @import { Telling } from "../game/words.js" */
/** @import { Analysis } from "./commentary.js" */

export class Viewer {
  /** The number of the move on the board. */
  at = 0;
  #caption = valueCaption();
  #comment = h("p", { class: "comment", id: "comment" });
  #aside = h("span");
  #notice = h("div", { class: "apology" });
  /** What to say in place of a value. */
  #lacking = "";
  #telling;
  #analysis;
  #table;
  #buttons;
  #graph;
  #list;
  #note;

  /**
   * @param {Telling & {game: Game}} telling
   * @param {Analysis} analysis
   * @param {(n: number) => void} go Called when the person asks for a move.
   * @param {AbortSignal} signal
   */
  constructor(telling, analysis, go, signal) {
    const { history, tournament } = telling.game;
    this.#telling = telling;
    this.#analysis = analysis;
    this.#table = new Table(signal, "Replay");
    this.#buttons = stepButtons(history.length, go, signal);
    this.#graph = graph(telling, history.length, go);
    this.#list = moveList(telling.variant, history, analysis.steps, go);
    this.#note = moveNote(analysis.steps);
    const { heading, text } = this.#caption;
    const value = h(
      "section",
      { class: "value" },
      heading,
      text,
      this.#graph.element,
      this.#notice,
    );
    const [buttons, note] = [this.#buttons.element, this.#note.element];
    fill(this.#table.panel, this.#comment, buttons, note, value, this.#list.element);
    if (tournament) {
      const href = tournamentAddress(tournament);
      this.#table.tools.append(h("a", { class: "button small", href }, "Tournament"));
    }
    this.#table.tell(telling);
    this.element = this.#table.element;
    this.element.classList.add("replay");
  }

  /**
   * Fills in the verdicts. Call `show` afterwards.
   * @param {Analysis} analysis
   */
  judge(analysis) {
    this.#analysis = analysis;
    this.#lacking = "No verdicts for this game";
    if (!analysis.steps.some(isKnown)) return;
    this.#graph.draw(analysis);
    this.#list.draw(analysis);
    this.#table.advise(ending(this.#telling, analysis.steps));
  }

  /**
   * Says why there are no verdicts yet.
   * @param {string} reason
   * @param {Element[]} parts Shown in place of the graph.
   */
  explain(reason, ...parts) {
    this.#lacking = reason;
    this.#lack(reason);
    const focused = this.#notice.contains(document.activeElement);
    fill(this.#notice, ...parts);
    if (focused) this.#graph.focus();
    announce(reason);
  }

  /** @param {number} n */
  show(n) {
    const [telling, analysis] = [this.#telling, this.#analysis];
    const final = n === analysis.steps.length - 1 && telling.game.outcome?.reason === "rules";
    const step = { ...analysis.steps[n], final };
    this.at = n;
    this.#drawBoard();
    if (isKnown(step)) this.#caption.show(telling, step, analysis.solved);
    this.#lack(isKnown(step) ? "" : this.#lacking);
    const number = n ? `Move ${n} of ${analysis.steps.length - 1}. ` : "";
    const said = comment(telling, analysis, n);
    const value = isKnown(step) ? ` ${forecast(telling, step, analysis.solved)}.` : "";
    fill(this.#comment, h("strong", {}, number), said, " ", this.#aside);
    const spoken = `${number}${said}${value} ${this.#note.show(n)}`.trim();
    this.#graph.point(n, spoken);
    this.#buttons.point(n);
    this.#list.point(n);
    // A slider that has the focus speaks for itself.
    if (!this.#graph.element.contains(document.activeElement)) announce(spoken);
  }

  /** @param {string} reason Why this position has no value, if it has none. */
  #lack(reason) {
    write(this.#aside, reason);
    if (reason) this.#caption.explain(reason);
  }

  #drawBoard() {
    const [{ game, variant }, analysis, n] = [this.#telling, this.#analysis, this.at];
    const { steps } = analysis;
    const hint = betterMove(analysis, n);
    this.#table.board.draw({
      ...positionScene(steps[n], steps[n].move),
      id: game.game,
      // A region that this move closed would be stamped over the better move.
      regions: steps[hint ? n - 1 : n].regions,
      falls: variant.falls,
      last: steps[n].move,
      mistake: mistakes(analysis).includes(n),
      hint,
      estimated: !isProved(steps, n),
      lines: n === steps.length - 1 ? game.outcome?.lines : [],
    });
  }
}
