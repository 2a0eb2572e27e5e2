/** The two name plates above a board, with ratings, clocks and absences. */

import { markIcon } from "../board/marks.js";
import { assign, every, fill, h, write } from "../ui/dom.js";
import { duration, plural, rating, ratingChange } from "../ui/format.js";
import { guestLabel, kindTag, profileAddress } from "../ui/names.js";
import { timeLeft } from "./situation.js";
import { ownMark, sideName } from "./words.js";

/** @import { Telling } from "./words.js" */

const HURRY_SECONDS = 10;
const PHRASE_MS = 5000;

/**
 * A seat's mark, or its number where the marks do not tell the seats apart.
 * @param {VariantInfo} variant
 * @param {number} seat
 */
export function badge(variant, seat) {
  const mark = ownMark(variant, seat);
  const label = { class: "badge", role: "img", "aria-label": sideName(variant, seat) };
  return h("span", label, mark ? markIcon(mark) : h("b", {}, seat + 1));
}

/** @param {number} seat */
export function seatClock(seat) {
  const clock = h("span", { class: "clock", role: "timer" });

  /** @param {Game} game */
  function tick(game) {
    clock.hidden = !game.clock;
    if (!game.clock) return;
    const left = Math.max(0, timeLeft(game, seat));
    const hurry = left < HURRY_SECONDS;
    const untimed = game.seats[seat]?.kind === "engine";
    write(clock, untimed ? "" : hurry ? (Math.floor(left * 10) / 10).toFixed(1) : duration(left));
    clock.classList.toggle("hurry", hurry);
  }
  return { element: clock, tick };
}

/** @param {number} seat */
function plate(seat) {
  const who = h("div", { class: "who" });
  const clock = seatClock(seat);
  const element = h("div", { class: "plate", "data-seat": seat }, who, clock.element);
  let drawn = "";

  /** @param {Telling & {game: Game}} telling */
  function show({ game, variant, me }) {
    element.classList.toggle("active", game.status === "playing" && game.turn === seat);
    element.classList.toggle("winner", game.outcome?.winner === seat);
    assign(element, { "data-mark": ownMark(variant, seat) });
    const player = game.seats[seat];
    const key = JSON.stringify([player ?? game.challenged, variant.marks, game.mode, me]);
    if (key === drawn) return;
    drawn = key;
    const shared = game.mode === "self";
    const free = game.challenged?.name ?? "Free seat";
    const nobody = h("bdi", { class: "name" }, shared ? `Player ${seat + 1}` : free);
    const invited = !player && game.challenged && guestLabel(game.challenged);
    const order = `${["Moves first", "Moves second"][seat]}`;
    const small = player && [
      seat === me && h("b", { class: "own" }, "You"),
      guestLabel(player),
      kindTag(player),
      rating(player) || (seat !== me && order),
    ];
    const extra = typeof player?.away === "number" && h("span", { class: "tag warning" }, "Away");
    fill(
      who,
      badge(variant, seat),
      player && !shared
        ? h("a", { class: "name", href: profileAddress(player) }, h("bdi", {}, player.name))
        : nobody,
      h(
        "span",
        { class: seat === me ? "small tight" : "small" },
        ...(small && !shared ? small : [invited, order]),
        ratingChange(player?.change),
        extra,
      ),
    );
  }
  return { element, show, tick: clock.tick };
}

/**
 * A speech bubble under a seat's plate. It lies over the page, so that nothing moves for it.
 * @param {number} seat
 */
function bubble(seat) {
  const element = h("p", { class: "bubble", "data-seat": seat, hidden: true });
  let fading = 0;
  /** @param {string} text */
  function say(text) {
    write(element, text);
    element.hidden = !text;
    clearTimeout(fading);
    if (text) fading = setTimeout(() => say(""), PHRASE_MS);
  }
  return { element, say };
}

/** The running score of a game and its rematches, in the order of the plates. */
function runningScore() {
  const element = h("p", { class: "running-score", id: "score", role: "img" });
  /** @param {Game} game */
  function show({ score, seats }) {
    element.hidden = !score;
    if (!score) return;
    const draws = score.draws ? plural(score.draws, "draw") : "";
    const wins = seats.map((seat, n) => `${seat?.name} ${score.wins[n]}`);
    assign(element, { "aria-label": `Score: ${[...wins, draws].filter(Boolean).join(", ")}` });
    fill(element, h("b", {}, score.wins.join(" – ")), draws && ` · ${draws}`);
  }
  return { element, show };
}

/** @param {AbortSignal} signal */
export function plates(signal) {
  const pair = [plate(0), plate(1)];
  const bubbles = [bubble(0), bubble(1)];
  const score = runningScore();
  /** @type {Game | null} */
  let latest = null;
  const tick = () => {
    for (const one of pair) if (latest) one.tick(latest);
  };
  every(100, tick, signal);
  return {
    element: h(
      "div",
      { class: "plates" },
      ...[...pair, score, ...bubbles].map((part) => part.element),
    ),
    /** @type {(seat: number, text: string) => void} */
    say: (seat, text) => bubbles[seat]?.say(text),
    /** @param {Telling & {game: Game}} telling */
    show(telling) {
      // In a rematch the players change plates.
      if (latest?.game !== telling.game.game) for (const one of bubbles) one.say("");
      latest = telling.game;
      score.show(latest);
      for (const one of pair) one.show(telling);
      tick();
    },
  };
}
