/** The projector's game: the best one in progress, which stays until it ends. */

import { Picture } from "../board/picture.js";
import { gameScene } from "../board/scene.js";
import { badge } from "../game/plates.js";
import { timeLeft } from "../game/situation.js";
import { result } from "../game/words.js";
import { assign, every, fill, h, write } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { playerName } from "../ui/names.js";
import { explainWith } from "../ui/notices.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/** How long a final position stays before another game takes its place. */
const RESULT_MS = 3000;

/**
 * @param {Page} page
 * @param {Feed} feed
 */
export function topGame({ games, catalog, signal }, feed) {
  const picture = new Picture();
  const caption = h("h2", {}, "Waiting for a game");
  const seats = [0, 1].map(() => ({ who: h("span", { class: "entrant" }), clock: h("span") }));
  const lines = seats.map(({ who, clock }) => h("p", { class: "seat" }, who, clock));
  const board = h("div", { class: "thumb" }, picture.element);
  const element = h("section", { class: "top-game", id: "top-game" }, caption, ...lines, board);
  let following = new AbortController();
  let chosen = "";
  /** @type {Game | null} */
  let shown = null;
  /** When another game may be chosen, as a time of `performance.now()`. */
  let free = 0;

  /** @param {Game} game */
  function show(game) {
    shown = game;
    const { outcome, history } = game;
    const variant = catalog.variantOf(game);
    picture.draw({ ...gameScene(game, variant), last: outcome ? null : history.at(-1) });
    write(caption, outcome ? result({ game, variant, me: null }) : "Top game");
    assign(element, { "data-game": game.game });
    for (const [seat, player] of game.seats.entries()) {
      fill(seats[seat].who, badge(variant, seat), player && playerName(player));
      lines[seat].classList.toggle("active", !outcome && game.turn === seat);
    }
    if (game.status === "over") release();
  }

  function release() {
    free = Math.min(free, performance.now() + RESULT_MS);
  }

  function tick() {
    for (const [seat, { clock }] of seats.entries()) {
      const timed = shown?.clock && shown.seats[seat]?.kind !== "engine";
      write(clock, shown && timed ? duration(timeLeft(shown, seat)) : "");
    }
    const next = feed.boards.games.find(({ game, outcome }) => game !== chosen && !outcome);
    if (!next || performance.now() < free) return;
    following.abort();
    [following, chosen, free] = [new AbortController(), next.game, Infinity];
    const lost = explainWith(release);
    games.follow(chosen, AbortSignal.any([signal, following.signal]), show, lost).catch(lost);
  }

  every(250, tick, signal);
  feed.onChange(() => {
    element.hidden = feed.tournament.status !== "playing";
    tick();
  });
  return element;
}
