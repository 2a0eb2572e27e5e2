/** A player's finished games, a page at a time. */

import { still } from "../board/picture.js";
import { gameScene } from "../board/scene.js";
import { occasion, result } from "../game/words.js";
import { seatOf } from "../net/games.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { date, ratingChange } from "../ui/format.js";
import { playerName } from "../ui/names.js";

/** @import { Page } from "../router.js" */

/** Each page is one request, and the next cannot be asked for before it is answered. */
const MOST_RESTORED = 25;

/**
 * @param {Page} page
 * @param {Player} player
 * @param {number} wanted How many pages to begin with.
 * @param {(pages: number) => void} grown
 */
export async function gameHistory({ server, catalog, signal }, player, wanted, grown) {
  const list = h("ul", { class: "ledger history" });
  const older = button(["Older games"], async () => {
    (await extend())[0]?.focus();
    grown(pages);
  });
  /** @type {number | null} */
  let before = null;
  let pages = 0;

  async function extend() {
    const { games, next } = await server.ask("history", { player: player.id, before }, signal);
    const rows = games.map((game) => entry(game, catalog.variant(game.variant), player));
    list.append(...rows.map((row) => h("li", {}, row)));
    before = next;
    pages += 1;
    older.hidden = next === null;
    return rows;
  }

  do await extend();
  while (before !== null && pages < Math.min(wanted, MOST_RESTORED));
  const none = h("div", { class: "empty" }, h("p", {}, "No finished games yet."));
  return [list.firstChild || before !== null ? list : none, h("div", { class: "pager" }, older)];
}

/**
 * @param {Summary} game
 * @param {VariantInfo} variant
 * @param {Player} player Whose history this is.
 */
function entry(game, variant, player) {
  const seat = seatOf(game, player) ?? 0;
  const { winner = null, reason } = game.outcome ?? {};
  const shared = game.mode === "self";
  let verdict = winner === null ? "Draw" : winner === seat ? "Won" : "Lost";
  if (reason === "aborted") verdict = "Called off";
  else if (shared && winner !== null) verdict = result({ game, variant, me: 0 }).slice(0, -1);
  const other = game.seats[1 - seat];
  const opponent = shared ? "On one screen" : other ? playerName(other) : "Nobody";
  return h(
    "a",
    { href: `/replay/${game.game}` },
    h("div", { class: "thumb" }, still(gameScene(game, variant))),
    h(
      "span",
      { class: "what" },
      h("strong", { class: "versus" }, !shared && "vs ", opponent),
      h("span", { class: "small" }, `${variant.title} · ${occasion(game)}`),
      h("span", { class: "small" }, date(game.started)),
    ),
    h(
      "span",
      { class: "verdict", "data-verdict": verdict },
      verdict,
      ratingChange(game.seats[seat]?.change),
    ),
  );
}
