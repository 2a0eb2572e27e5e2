/** Your score against one level in one variant, or the score on one screen. */

import { button, enable } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, complain } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";
import { sharedName } from "./words.js";

/** @import { Services } from "../router.js" */
/** @import { Setup } from "./practice.js" */

/**
 * @param {Services} services
 * @param {AbortSignal} signal
 */
export function scoreboard({ server, catalog }, signal) {
  /** @type {Setup} */
  let setup;
  const figures = h("dl", { class: "figures" });
  const reset = button(["Reset"], askToClear, "quiet");
  const element = h(
    "section",
    { class: "scoreboard", "aria-labelledby": "scoreboard" },
    h("header", {}, h("h2", { class: "eyebrow", id: "scoreboard" }, "Scoreboard"), reset),
    figures,
  );

  async function askToClear() {
    const level = catalog.engines.find(({ name }) => name === setup.engine)?.title;
    const whose = level ? `Your score and best run against ${level}` : "The score for 2 players";
    const text = `${whose} in ${catalog.variant(setup.variant).title} will go back to zero.`;
    const question = { title: "Reset the scoreboard?", text, yes: "Yes, reset", danger: true };
    if (await askFirst({ ...question, signal })) await load(true);
  }

  async function load(clear = false) {
    const { variant, engine } = setup;
    const score = await server.ask("scoreboard", { variant, engine, reset: clear }, signal);
    const [first, second] = [0, 1].map((seat) => sharedName(catalog.variant(variant), seat));
    /** @type {[string, number][]} */
    const rows = engine
      ? [
          ["You", score.wins],
          ["Draws", score.draws],
          ["Computer", score.losses],
          ["Unbeaten run", score.run],
          ["Best run", score.best_run],
        ]
      : [
          [`${first} wins`, score.wins],
          ["Draws", score.draws],
          [`${second} wins`, score.losses],
          ["Games played", score.played],
        ];
    fill(figures, ...rows.map(([name, n]) => h("div", {}, h("dt", {}, name), h("dd", {}, n))));
    enable(reset, score.played > 0);
    if (clear) announce("Scoreboard cleared.");
  }

  return {
    element,
    /** @param {Setup} next */
    show(next) {
      setup = next;
      load().catch(complain);
    },
  };
}
