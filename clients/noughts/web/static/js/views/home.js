/** `/`: the ways to play, your unfinished games, and every variant. */

import { Picture } from "../board/picture.js";
import { sketch } from "../board/sketch.js";
import { gameCard } from "../game/card.js";
import { headline } from "../game/words.js";
import { seatOf } from "../net/games.js";
import { remember } from "../saved.js";
import { menu } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { setTitle } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */
/** @import { IconName } from "../ui/icons.js" */

/** @type {View} */
export async function home(page) {
  const { catalog } = page;
  const against = h("span");
  const variant = menu("variant", "Game", (name) => {
    remember("variant", name);
    showChoice();
  });

  function showChoice() {
    const chosen = catalog.usualVariant();
    const level = catalog.usualLevel(chosen.name);
    variant.show(catalog.variants, chosen.name);
    variant.describe(chosen.description);
    write(against, [chosen.title, level?.title].filter(Boolean).join(" · "));
  }

  showChoice();
  setTitle("");
  const ways = h(
    "nav",
    { class: "ways", "aria-label": "Ways to play" },
    way("/computer", "computer", "Play the computer", against, icon("arrow")),
    way("/local", "pair", "2 players", "On one screen"),
    way("/friend", "send", "Invite a friend", "With a link"),
    way("/online", "globe", "Play online", "For a rating"),
    way("/watch", "eye", "Watch", "Live games"),
  );
  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Noughts and crosses, live."),
    h("p", { class: "lede" }, "The game you know, and a few you don't. No sign-up."),
    variant.element,
    ways,
  );
  return h(
    "div",
    { class: "page home" },
    h("div", { class: "hero" }, pitch, illustration()),
    unfinished(page),
    h(
      "section",
      {},
      h("h2", {}, "Pick your rules"),
      h("div", { class: "variants" }, ...catalog.variants.map(variantLink)),
    ),
  );
}

/**
 * @param {string} href
 * @param {IconName} symbol
 * @param {string} title
 * @param {string | Element} about
 * @param {Element} [end]
 */
function way(href, symbol, title, about, end) {
  const words = h("span", {}, h("strong", {}, title), " ", h("small", {}, about));
  return h("a", { class: "way", href }, icon(symbol), words, end);
}

/** @param {VariantInfo} variant */
function variantLink(variant) {
  return h(
    "a",
    { class: "variant", href: `/computer?variant=${encodeURIComponent(variant.name)}` },
    h("div", { class: "thumb" }, sketch(variant)),
    h("span", {}, h("strong", {}, variant.title), " ", h("small", {}, variant.description)),
  );
}

/** A game that plays itself out once: X forks, and wins. */
function illustration() {
  const picture = new Picture();
  /** @type {Cell[]} */
  const moves = [
    [1, 1],
    [1, 0],
    [0, 0],
    [2, 2],
    [0, 2],
    [0, 1],
    [2, 0],
  ];
  picture.draw({
    rows: ["XOX", "OX.", "X.O"],
    regions: [],
    lines: [[moves[4], moves[0], moves[6]]],
  });
  for (const mark of picture.element.querySelectorAll("g")) {
    const order = moves.findIndex((cell) => `${cell}` === mark.dataset.cell);
    if (order >= 0) mark.style.setProperty("--wait", `${order * 0.22}s`);
  }
  return h("div", { class: "frame illustration" }, picture.element);
}

/** @param {Page} page */
function unfinished({ server, games, catalog, signal }) {
  const list = h("div", { class: "cards" });
  const section = h("section", {}, h("h2", {}, "Your games"), list);
  /** @type {Map<string, ReturnType<typeof gameCard>>} */
  let cards = new Map();

  function draw() {
    const mine = games.mine().sort((a, b) => a.game.localeCompare(b.game));
    const listed = [...cards.keys()].join();
    cards = new Map(mine.map(({ game }) => [game, cards.get(game) ?? gameCard(`/game/${game}`)]));
    for (const game of mine) {
      const variant = catalog.variant(game.variant);
      const words = headline({ game, variant, me: seatOf(game, server.player) }, game.turn);
      cards.get(game.game)?.show(game, variant, h("span", {}, words));
    }
    if (listed !== [...cards.keys()].join())
      fill(list, ...[...cards.values()].map((c) => c.element));
    section.hidden = !mine.length;
  }

  server.on("game", draw, signal);
  draw();
  return section;
}
