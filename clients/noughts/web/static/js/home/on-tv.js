/** The game that is on TV. It comes from `activity`, so it starts no exhibition. */

import { Picture } from "../board/picture.js";
import { gameScene } from "../board/scene.js";
import { entrant } from "../game/card.js";
import { occasion, result } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @import { Page } from "../router.js" */

/**
 * It has one size and leads to TV, whatever it shows.
 * @param {Page} page
 */
export function onTv({ server, catalog, signal }) {
  const live = new Picture();
  const idle = illustration();
  const screen = h("div", { class: "thumb" });
  const caption = h("div", { class: "caption" }, h("span", { class: "unseen" }, "TV"));
  /** @type {Summary | null | undefined} Undefined until the server has said. */
  let latest;
  let drawn = "";

  /** @param {Summary | null} game */
  function show(game) {
    latest = game;
    const key = JSON.stringify(game && [game, catalog.variantOf(game)]);
    if (drawn === key) return;
    drawn = key;
    const picture = game ? live.element : idle;
    if (!screen.contains(picture)) fill(screen, picture);
    if (!game) {
      const offer = "Nobody is playing just now. Tune in, and two AIs will.";
      const title = h("strong", { class: "channel" }, icon("tv"), "Noughts TV");
      return fill(caption, title, " ", h("span", { class: "small" }, offer));
    }
    const { outcome } = game;
    const variant = catalog.variantOf(game);
    live.draw(gameScene(game, variant));
    const about = outcome ? result({ game, variant, me: null }) : occasion(game);
    fill(
      caption,
      h(
        "span",
        { class: `channel ${outcome ? "" : "pulsing"}` },
        h("strong", {}, "On TV"),
        " ",
        h("span", { class: "small" }, `${variant.title} · ${about}`),
      ),
      ...[0, 1].map((seat) => entrant(game, variant, seat)),
    );
  }

  server.on("activity", ({ tv }) => show(tv), signal);
  catalog.onChange(() => latest && show(latest), signal);
  return h("a", { class: "on-tv", href: "/tv" }, screen, caption);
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
  picture.element.classList.add("illustration");
  return picture.element;
}
