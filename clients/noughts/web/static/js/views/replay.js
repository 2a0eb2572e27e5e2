/** `/replay/ID?move=N`: a finished game, move by move, with the solver's verdicts. */

import { markIcon } from "../board/marks.js";
import { placeName } from "../board/places.js";
import { valueMeter } from "../game/audience.js";
import { Table } from "../game/table.js";
import { lastMove } from "../game/words.js";
import { seatOf } from "../net/games.js";
import { button, enable } from "../ui/controls.js";
import { assign, fill, h, onKey } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Telling } from "../game/words.js" */

/** @type {Partial<Record<string, string>>} */
const VERDICTS = { best: "Best", good: "Good", mistake: "Mistake" };

/** @type {View} */
export async function replay(page) {
  const { server, catalog, subject, query, signal, relabel } = page;
  if (!subject) return "/player";
  const game = await fetchGame(page);
  if (game.status !== "over") return `/game/${game.game}`;
  const analysis = await server.ask("analysis", { game: game.game }, signal);
  const { steps, solved, losing_move: losing } = analysis;
  const variant = catalog.variant(game.variant);
  const telling = { game, variant, me: seatOf(game, server.player) };
  const table = new Table(signal, "Replay");
  const meter = valueMeter();
  const end = steps.length - 1;
  let at = 0;

  /** @type {[IconName, string, string, () => number][]} */
  const jumps = [
    ["first", "First position", "Home", () => 0],
    ["previous", "Previous move", "ArrowLeft", () => Math.max(0, at - 1)],
    ["next", "Next move", "ArrowRight", () => Math.min(end, at + 1)],
    ["last", "Last move", "End", () => end],
  ];
  const buttons = jumps.map(([name, label, , to]) =>
    assign(
      button([icon(name)], () => show(to())),
      { "aria-label": label },
    ),
  );
  const entries = game.history.map((move, index) => {
    const { verdict } = steps[index + 1];
    const label = index + 1 === losing ? "Losing move" : verdict && VERDICTS[verdict];
    return h(
      "button",
      { type: "button", onclick: () => show(index + 1) },
      h("span", { class: "small" }, index + 1),
      markIcon(move[2]),
      h("span", {}, h("span", { class: "unseen" }, `${move[2]} `), placeName(variant, move)),
      h("span", { class: "verdict", "data-verdict": verdict }, label),
    );
  });
  const list = h(
    "ol",
    { class: "moves", "aria-label": "Moves" },
    ...entries.map((entry) => h("li", {}, entry)),
  );

  /** @param {number} n */
  function show(n) {
    at = n;
    const { rows, regions, move, verdict, best, value } = steps[n];
    const mistake = verdict === "mistake";
    const lines = n === end ? game.outcome?.lines : [];
    const hint = mistake ? best[0] : null;
    table.board.draw({
      id: game.game,
      rows,
      regions,
      falls: variant.falls,
      last: move,
      mistake,
      hint,
      lines,
    });
    table.advise(comment(telling, analysis, n));
    meter.show(telling, value);
    for (const [index, jump] of jumps.entries()) enable(buttons[index], jump[3]() !== n);
    for (const [index, entry] of entries.entries())
      assign(entry, { "aria-current": index + 1 === n && "step" });
    reveal();
    relabel(`/replay/${game.game}?move=${n}`, true);
  }

  // Scrolls the list alone; scrollIntoView would also move the page.
  function reveal() {
    list.scrollTop = (entries[at - 1]?.offsetTop ?? 0) - list.clientHeight / 2 + 16;
  }

  onKey(({ key }) => {
    const jump = jumps.find((jump) => jump[2] === key);
    if (jump) show(jump[3]());
    return jump !== undefined;
  }, signal);

  fill(
    table.panel,
    h("div", { class: "actions" }, ...buttons),
    solved && meter.element,
    end > 0 && list,
  );
  table.tell(telling);
  const asked = Number.parseInt(query.get("move") ?? "", 10);
  show(asked >= 0 ? Math.min(asked, end) : (losing ?? end));
  requestAnimationFrame(reveal);
  return table.element;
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

/**
 * @param {Telling & {game: Game}} telling
 * @param {Replies["analysis"]} analysis
 * @param {number} n
 */
function comment(telling, { steps, losing_move: losing }, n) {
  if (n === 0) return "The starting position.";
  const played = lastMove(telling, telling.game.history.slice(0, n));
  const { verdict, best } = steps[n];
  const better = best.length
    ? ` Better: ${best[0][2]} at ${placeName(telling.variant, best[0])}.`
    : "";
  if (n === losing) return `${played} This lost the game.${better}`;
  return verdict === "mistake" ? `${played} A mistake.${better}` : played;
}
