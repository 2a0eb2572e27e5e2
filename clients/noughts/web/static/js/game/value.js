/** The value of a position on screen: its caption, and the meter that watchers see. */

import { assign, every, h, write } from "../ui/dom.js";
import { forecast, lean } from "./evaluation.js";
import { ownMark } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Evaluation } from "./evaluation.js" */
/** @import { Telling } from "./words.js" */

/** A caption with a long name in it is set smaller, so that it keeps its height. */
const LONG_CAPTION = 36;
/** How long the last position's value stays up while that of the next is on its way. */
const HOLD_MS = 2000;

/** A heading that says whether the value is proved, and the value in words. */
export function valueCaption() {
  const heading = h("h2", { class: "eyebrow" });
  const text = h("p", { class: "forecast", id: "value" });

  /** @type {(title: string, words: string, unknown: boolean) => void} */
  function set(title, words, unknown) {
    write(heading, title);
    write(text, words);
    text.classList.toggle("unknown", unknown);
    text.classList.toggle("long", words.length > LONG_CAPTION);
  }

  return {
    heading,
    text,
    /** @type {(telling: Telling, evaluation: Evaluation, exact: boolean) => void} */
    show(telling, evaluation, exact) {
      const { value, final } = evaluation;
      const title = !value ? "Estimate" : final ? "Result" : "With best play";
      set(title, forecast(telling, evaluation, exact), false);
    },
    /** @param {string} reason Why there is no value. */
    explain: (reason) => set("Who is ahead", reason, true),
  };
}

/**
 * A bar that leans towards whoever stands better. Call this before watching, because a value may
 * arrive before its game is on screen.
 * @param {Page} page
 */
export function valueMeter({ server, signal }) {
  const sides = [h("span"), h("span")];
  const bar = h("div", { class: "bar" }, ...sides);
  const caption = valueCaption();
  /** @type {(Evaluation & {game: string, seq: number}) | null} */
  let latest = null;
  /** @type {(Telling & {game: Game}) | null} */
  let telling = null;
  /** The `seq` at which the position on the board arose. A resignation does not change it. */
  let arose = 0;
  /** When `latest` last arrived or was last seen to be about the position on the board. */
  let fresh = 0;

  /**
   * @param {Game} game
   * @returns {Evaluation | null}
   */
  function evaluate({ game, outcome }) {
    if (outcome?.reason === "rules")
      return { value: { ...outcome, moves: 0 }, estimate: null, final: true };
    if (latest?.game !== game) return null;
    if (latest.seq >= arose) fresh = performance.now();
    return performance.now() - fresh < HOLD_MS ? latest : null;
  }

  function draw() {
    if (!telling) return;
    const evaluation = evaluate(telling.game);
    if (evaluation) caption.show(telling, evaluation, false);
    else caption.explain(whyUnknown(telling.game));
    assign(bar, {
      "data-kind": !evaluation ? "unknown" : evaluation.value ? "proved" : "estimate",
    });
    if (evaluation || latest?.game !== telling.game.game)
      bar.style.setProperty("--lean", `${evaluation ? lean(evaluation) : 0}`);
    for (const [seat, side] of sides.entries())
      assign(side, { "data-mark": ownMark(telling.variant, seat) });
  }

  /** @param {NonNullable<typeof latest>} evaluation */
  function hear(evaluation) {
    latest = evaluation;
    fresh = performance.now();
    draw();
  }

  server.on("value", (event) => hear({ ...event, value: event, estimate: null }), signal);
  server.on("estimate", (event) => hear({ ...event, value: null }), signal);
  every(250, draw, signal);
  return {
    element: h("section", { class: "value" }, caption.heading, bar, caption.text),
    /** @param {Telling & {game: Game}} next */
    show(next) {
      const [before, { game, seq, history }] = [telling?.game, next.game];
      if (before?.game !== game || `${before.history}` !== `${history}`) arose = seq;
      telling = next;
      draw();
    },
  };
}

/** @param {Game} game */
function whyUnknown({ rated, outcome, seats, status }) {
  if (status === "waiting") return "The game has not begun";
  if (outcome?.reason === "aborted") return "The game was called off";
  const withheld = rated && !outcome && seats.some((seat) => seat?.kind === "human");
  return withheld ? "Hidden while a rated game is on" : "Being worked out…";
}
