/** `/player/ID`: ratings, how they have moved, and finished games. `/player` leads to your own. */

import { registerHint } from "../account/hint.js";
import { signOut } from "../account/switching.js";
import { challengeButton } from "../challenges/buttons.js";
import { followProfile } from "../net/poll.js";
import { ratingChart } from "../ratings/chart.js";
import { gameHistory } from "../ratings/history.js";
import { ratingTable, record } from "../ratings/table.js";
import { button, enable, menu } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { avatar } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { nameInWords, playerName } from "../ui/names.js";
import { setTitle } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */

/**
 * @typedef {object} Place What Back returns to.
 * @property {number} [pages] Of finished games.
 * @property {string} [variant] On the chart.
 * @property {number} [game] Chosen on the chart, counted from 1.
 */

/** @type {View} */
export async function player(page) {
  const { server, catalog, subject, signal } = page;
  if (!subject) return server.player.id ? `/player/${server.player.id}` : "/login";
  /** @type {Place} */
  const place = { ...page.state };
  const keep = (/** @type {Place} */ change) => page.keep(Object.assign(place, change));
  const profile = await server.ask("profile", { player: subject }, signal);
  const { player, ratings } = profile;
  const [{ points }, games] = await Promise.all([
    server.ask("rating_history", { player: player.id }, signal),
    gameHistory(page, player, place.pages ?? 1, (pages) => keep({ pages })),
  ]);
  const engine = catalog.engines.find(({ name }) => `engine:${name}` === player.id);
  const played = games[0].matches(".history");
  const href = `/api/players/${encodeURIComponent(player.id)}/games`;
  const download = h(
    "a",
    { class: "button small", href, download: "" },
    icon("download"),
    "Download public games",
  );
  const none = h("div", { class: "empty" }, h("p", {}, "No rated games yet."));
  return h(
    "div",
    { class: "page narrow" },
    heading(page, player),
    player.id === server.player.id ? ownControls(page, played) : availability(page, profile),
    engine && h("p", { class: "lede" }, engine.description),
    h("h2", {}, "Ratings"),
    points.length > 0 && progress(page, points, place, keep),
    ratings.length ? table(page, player, ratings) : none,
    h("div", { class: "heading games" }, h("h2", {}, "Games"), played && download),
    ...games,
  );
}

/**
 * @param {Page} page
 * @param {Player} player
 */
function heading({ server, signal }, player) {
  const [disc, name] = [h("span"), h("h1")];

  /** @param {Player} latest */
  function show(latest) {
    if (latest.id !== player.id) return;
    fill(disc, avatar(latest));
    fill(name, playerName(latest));
    setTitle(nameInWords(latest));
  }

  show(player);
  server.on("player", show, signal);
  return h("div", { class: "heading profile" }, disc, name);
}

/**
 * @param {Page} page
 * @param {boolean} played Whether there are finished games, and so something to lose.
 */
function ownControls(page, played) {
  const { registered } = page.server.player;
  /** @type {(href: string, words: string) => Element} */
  const link = (href, words) => h("a", { class: "button", href }, words);
  const ways = registered
    ? [button(["Sign out"], () => signOut(page))]
    : [link("/register", "Register"), link("/login", "Sign in")];
  return h(
    "div",
    { class: "own-controls" },
    h("div", { class: "choices" }, link("/account", "Account"), ...ways),
    played && !registered && registerHint("your ratings and games"),
  );
}

/**
 * Whether another player is online, and the button that challenges them.
 * @param {Page} page
 * @param {Replies["profile"]} profile
 */
function availability(page, profile) {
  const challenge = challengeButton(profile.player, {}, [icon("swords"), "Challenge"], "primary");
  const presence = h("p", { class: "presence", id: "presence" });
  challenge.setAttribute("aria-describedby", presence.id);
  followProfile(page, profile, ({ online, challenges }) => {
    write(
      presence,
      `${online ? "Online" : "Offline"}${challenges ? "" : " · Takes no challenges"}`,
    );
    presence.classList.toggle("online", online);
    enable(challenge, online && challenges);
  });
  return h("div", { class: "heading" }, presence, challenge);
}

/**
 * The chart, with a menu of its variants. It begins with the one that was played last.
 * @param {Page} page
 * @param {RatingPoint[]} points
 * @param {Place} place
 * @param {(change: Place) => void} keep
 */
function progress({ catalog }, points, place, keep) {
  const names = [...new Set(points.map(({ variant }) => variant).reverse())];
  const variants = menu("charted", "Rating over time", draw);
  const chart = h("div");

  /** @param {string} variant */
  function draw(variant, start = points.length) {
    const own = points.filter((point) => point.variant === variant);
    fill(
      chart,
      ratingChart(own, start, (game) => keep({ variant, game })),
    );
  }

  const kept = names.find((name) => name === place.variant);
  variants.show(
    names.map((name) => catalog.variant(name)),
    kept ?? names[0],
  );
  draw(kept ?? names[0], kept ? place.game : undefined);
  return h("div", { class: "progress" }, variants.element, chart);
}

/**
 * @param {Page} page
 * @param {Player} player
 * @param {Rating[]} ratings
 */
function table({ catalog }, player, ratings) {
  const kind = player.kind === "human" ? "people" : "ais";
  const rows = ratings.map((rated) => {
    const href = `/leaderboard/${encodeURIComponent(rated.variant)}?kind=${kind}`;
    const link = h("a", { class: "name", href }, catalog.variant(rated.variant).title);
    return h("tr", {}, h("th", { scope: "row" }, link), ...record(rated));
  });
  const footnote = "A question mark means too few games for the rating to be sure.";
  return h(
    "div",
    {},
    ratingTable([["Game", "wide"]], h("tbody", {}, ...rows)),
    ratings.some(({ provisional }) => provisional) && h("p", { class: "footnote" }, footnote),
  );
}
