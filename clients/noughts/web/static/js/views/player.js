/** `/player/ID`: ratings and finished games. `/player` leads to your own. */

import { still } from "../board/picture.js";
import { occasion, result } from "../game/words.js";
import { seatOf } from "../net/games.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { avatar, date, kindTag, ratingChange } from "../ui/format.js";
import { setTitle } from "../ui/notices.js";
import { ratingTable, record } from "./leaderboard.js";

/** @import { View } from "../router.js" */

/** @type {View} */
export async function player({ server, catalog, subject, signal }) {
  if (!subject) return `/player/${server.player.id}`;
  const [{ player, ratings }, first] = await Promise.all([
    server.ask("profile", { player: subject }, signal),
    server.ask("history", { player: subject }, signal),
  ]);
  const own = player.id === server.player.id;
  const list = h("ul", { class: "ledger history" });
  let before = first.next;

  /** @param {Replies["history"]} page */
  function extend({ games, next }) {
    const rows = games.map((game) => entry(game, catalog.variant(game.variant), player));
    list.append(...rows.map((row) => h("li", {}, row)));
    before = next;
    older.hidden = next === null;
    return rows;
  }
  const older = button(["Older games"], async () => {
    const page = await server.ask("history", { player: player.id, before }, signal);
    extend(page)[0]?.focus();
  });
  extend(first);

  const kind = player.kind === "human" ? "people" : "ais";
  const rows = ratings.map((rated) => {
    const href = `/leaderboard/${encodeURIComponent(rated.variant)}?kind=${kind}`;
    const link = h("a", { class: "name", href }, catalog.variant(rated.variant).title);
    return h("tr", {}, h("th", { scope: "row" }, link), ...record(rated));
  });
  const engine = catalog.engines.find(({ name }) => `engine:${name}` === player.id);
  const none = (/** @type {string} */ text) => h("div", { class: "empty" }, h("p", {}, text));
  setTitle(player.name);
  return h(
    "div",
    { class: "page narrow" },
    h(
      "div",
      { class: "heading profile" },
      avatar(player),
      h("h1", {}, h("bdi", {}, player.name), " ", kindTag(player)),
      own && h("a", { class: "button", href: "/settings" }, "Settings"),
    ),
    engine && h("p", { class: "lede" }, engine.description),
    h("h2", {}, "Ratings"),
    rows.length ? ratingTable([["Game", "wide"]], rows) : none("No rated games yet."),
    h("h2", {}, "Games"),
    first.games.length || before !== null ? list : none("No finished games yet."),
    h("div", { class: "pager" }, older),
  );
}

/**
 * @param {Summary} game
 * @param {VariantInfo} variant
 * @param {Player} player Whose history this is.
 */
function entry(game, variant, player) {
  const seat = seatOf(game, player) ?? 0;
  const { winner = null, reason, lines } = game.outcome ?? {};
  const shared = game.mode === "self";
  let verdict = winner === null ? "Draw" : winner === seat ? "Won" : "Lost";
  if (reason === "aborted") verdict = "Called off";
  else if (shared && winner !== null) verdict = result({ game, variant, me: 0 }).slice(0, -1);
  const opponent = shared ? "On one screen" : h("bdi", {}, game.seats[1 - seat]?.name ?? "Nobody");
  return h(
    "a",
    { href: `/replay/${game.game}` },
    h("div", { class: "thumb" }, still({ rows: game.rows, regions: game.regions, lines })),
    h(
      "span",
      { class: "what" },
      h("strong", {}, !shared && "vs ", opponent),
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
