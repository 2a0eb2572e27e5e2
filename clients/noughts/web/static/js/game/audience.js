/** How many are watching, and for them the value of the position. */

import { challengeButtons } from "../challenges/buttons.js";
import { tournamentAddress } from "../tournament/address.js";
import { assign, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { howToPlay } from "./how-to-play.js";
import { valueMeter } from "./value.js";

/** @import { Page } from "../router.js" */
/** @import { Panel } from "../views/game.js" */
/** @import { Table } from "./table.js" */
/** @import { Telling } from "./words.js" */

/**
 * Call before watching, because these events may arrive before the game is on screen.
 * @param {Page} page
 */
export function audience(page) {
  const count = h("span");
  const element = h("p", { class: "audience" }, icon("eye"), count);
  const meter = valueMeter(page);
  /** @type {Map<string, number>} */
  const counts = new Map();
  let showing = "";

  function draw() {
    const watching = counts.get(showing) ?? 0;
    write(count, `${watching} watching`);
    element.classList.toggle("nobody", !watching);
  }

  page.server.on(
    "watchers",
    (event) => {
      counts.set(event.game, event.count);
      draw();
    },
    page.signal,
  );
  return {
    element,
    meter: meter.element,
    players: challengeButtons(page.server.player),
    /** @param {Telling & {game: Game}} telling */
    show(telling) {
      if (showing !== telling.game.game) counts.delete(showing);
      showing = telling.game.game;
      draw();
      meter.show(telling);
    },
  };
}

/**
 * Beside a game that someone else is playing.
 * @param {ReturnType<typeof audience>} crowd
 * @param {boolean} [onTv]
 * @param {Table} [table] Where to offer the game's rematch.
 * @returns {Panel}
 */
export function watcherPanel(crowd, onTv = false, table) {
  const link = h("a", { class: "button" });
  const all = h("a", { class: "button" });
  const replay = h("a", { class: "more" }, "Replay this game");
  const rules = howToPlay(replay, true);
  const rematch = h("a", { class: "button small primary" }, "Watch the rematch");
  table?.answers.append(rematch);
  const actions = h("div", { class: "actions" }, link, all);
  return {
    parts: [actions, crowd.players.element, crowd.meter, rules.element, crowd.element],
    update({ game, variant }) {
      if (!onTv) crowd.players.show(game);
      const stay = [`/game/${game.game}`, "Stay on this game"];
      const [href, label] = onTv ? stay : ["/tv", "Watch TV"];
      write(assign(link, { href }), label);
      assign(all, { href: game.tournament ? tournamentAddress(game.tournament) : "/watch" });
      write(all, game.tournament ? "Go to the tournament" : "All live games");
      assign(rematch, { href: `/game/${game.next}`, hidden: !game.next });
      assign(replay, { href: `/replay/${game.game}` });
      replay.hidden = game.status !== "over" || !game.history.length;
      rules.show(variant);
    },
  };
}
