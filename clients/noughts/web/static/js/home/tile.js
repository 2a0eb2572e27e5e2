/** One of your games on the front page: its board, who it is against, and how it stands. */

import { Picture } from "../board/picture.js";
import { gameScene } from "../board/scene.js";
import { headline } from "../game/words.js";
import { isPractice, seatOf } from "../net/games.js";
import { button } from "../ui/controls.js";
import { assign, fill, h, write } from "../ui/dom.js";
import { timeControl } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { liveName, nameInWords } from "../ui/names.js";

/** @import { Page } from "../router.js" */

/** The order of the list. A game that ends keeps its place, so that its result is seen. */
const RANKS = ["urgent", "contest", "invite", "practice"];

/**
 * Whom a game is against, and what it is.
 * @param {Page} page
 * @param {Game} game
 */
export function describe({ server, catalog }, game) {
  const opponent = game.seats[1 - (seatOf(game, server.player) ?? 0)];
  const against = opponent
    ? `vs ${nameInWords(opponent)}`
    : `Your ${game.challenged ? "challenge" : "invite"}`;
  const clock = game.clock ? [timeControl(game.clock)] : [];
  const { title } = catalog.variantOf(game);
  return [game.mode === "self" ? "2 players" : against, title, ...clock];
}

/**
 * @param {Page} page
 * @param {Game} game
 * @param {(game: Game) => Promise<void>} discard
 */
export function tile(page, game, discard) {
  const picture = new Picture();
  const [who, what] = [h("strong", { class: "versus" }), h("span", { class: "small" })];
  const name = liveName();
  const state = h("span", { class: "small state" });
  const link = h(
    "a",
    { class: "card", href: `/game/${game.game}` },
    h("div", { class: "thumb" }, picture.element),
    h("span", { class: "what" }, who, " ", what, " ", state),
  );
  const bin = isPractice(game) && button([icon("bin")], () => discard(game), "discard");
  const element = h("li", { class: "tile" }, link, bin);
  let order = 0;

  /**
   * @param {string} rank
   * @param {string} words
   */
  function say(rank, words) {
    element.dataset.rank = rank;
    if (rank !== "ended") order = RANKS.indexOf(rank);
    write(state, words);
    if (bin) assign(bin, { "aria-disabled": rank === "ended" });
  }

  return {
    element,
    order: () => order,
    hasEnded: () => element.dataset.rank === "ended",
    /** @param {Game} latest */
    show(latest) {
      const variant = page.catalog.variantOf(latest);
      const me = seatOf(latest, page.server.player);
      const [against, ...details] = describe(page, latest);
      picture.draw(gameScene(latest, variant));
      const opponent = latest.mode !== "self" && latest.seats[1 - (me ?? 0)];
      if (opponent) name.show(opponent);
      if (!opponent) write(who, against);
      else if (!who.contains(name.element)) fill(who, "vs ", name.element);
      write(what, details.join(" · "));
      if (bin) assign(bin, { "aria-label": `Discard ${variant.title}, ${against}` });
      say(rankOf(latest, me), headline({ game: latest, variant, me }, latest.turn));
    },
    /** For a game that ended out of sight, until its result is known. */
    end() {
      if (element.dataset.rank !== "ended") say("ended", "This game has ended.");
    },
  };
}

/**
 * @param {Game} game
 * @param {number | null} me
 */
function rankOf(game, me) {
  if (game.status === "over") return "ended";
  if (isPractice(game)) return "practice";
  if (game.seats.includes(null)) return "invite";
  return game.status === "playing" && game.turn === me ? "urgent" : "contest";
}
