/** `/replay/ID?move=N`: a finished game, move by move, with a verdict on each move. */

import { challengeButtons } from "../challenges/buttons.js";
import { seatOf } from "../net/games.js";
import { Viewer } from "../replay/viewer.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { complain, explainWith } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */

/** Verdicts that come this soon are waited for, so that the last position does not flash by. */
const GRACE_MS = 150;

/** @type {View} */
export async function replay(page) {
  const { server, catalog, subject, query, signal, relabel } = page;
  if (!subject) return "/player";
  const game = await fetchGame(page);
  if (game.status !== "over") return `/game/${game.game}`;
  const moves = await server.ask("analysis", { game: game.game, verdicts: false }, signal);
  const telling = { game, variant: catalog.variantOf(game), me: seatOf(game, server.player) };
  const viewer = new Viewer(telling, moves, go, signal);
  const players = challengeButtons(server.player);
  players.show(game);
  viewer.element.querySelector(".panel")?.append(players.element);
  const end = moves.steps.length - 1;
  const asked = Number.parseInt(query.get("move") ?? "", 10);
  /** Whether the person or the address has chosen the move to show. */
  let chosen = asked >= 0;

  /** @param {number} wanted */
  function go(wanted) {
    const n = Math.max(0, Math.min(end, wanted));
    chosen = true;
    if (n !== viewer.at) viewer.show(n);
    relabel(`/replay/${game.game}?move=${n}`, true);
  }

  async function fetchVerdicts() {
    viewer.explain("Working out the verdicts…");
    const analysis = await server.ask("analysis", { game: game.game }, signal);
    viewer.judge(analysis);
    viewer.show(chosen ? viewer.at : (analysis.losing_move ?? end));
  }

  const refused = explainWith((reason) => {
    const again = button(["Try again"], () => fetchVerdicts().catch(refused), "quiet");
    viewer.explain("The verdicts did not come", h("p", { class: "small" }, reason), again);
  });

  viewer.show(chosen ? Math.min(asked, end) : end);
  const grace = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  await Promise.race([fetchVerdicts().catch(refused), grace]);
  return viewer.element;
}

/**
 * @param {Page} page
 * @returns {Promise<Game>}
 */
function fetchGame({ games, subject, signal }) {
  return new Promise((resolve, reject) => {
    games.follow(subject, signal, resolve, complain).catch(reject);
  });
}
