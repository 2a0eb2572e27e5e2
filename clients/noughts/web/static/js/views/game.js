/** `/game/ID`, as a player or a watcher, and the two addresses that lead straight to a board. */

import { registerHint } from "../account/hint.js";
import { askedSetup } from "../game/asked-setup.js";
import { audience, watcherPanel } from "../game/audience.js";
import { contestPanel } from "../game/contest-panel.js";
import { watchedNotes } from "../game/notes.js";
import { openPractice } from "../game/practice.js";
import { practicePanel } from "../game/practice-panel.js";
import { Table } from "../game/table.js";
import { Turns } from "../game/turns.js";
import { isPractice, seatOf } from "../net/games.js";
import { Refusal } from "../net/socket.js";
import { tournamentPanel } from "../tournament/game-panel.js";
import { fill } from "../ui/dom.js";
import { embedCode } from "../ui/embedding.js";
import { complain, toast } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */
/** @import { Telling } from "../game/words.js" */

/**
 * @typedef {object} Panel
 * @property {Element[]} parts
 * @property {(telling: Telling & {game: Game}, invite?: string | null) => void} update
 *
 * @typedef {object} Switch Moves the view to the next game in place, so that focus stays put.
 * @property {() => void} leave Stops following the present game.
 * @property {(id: string, replace: boolean) => Promise<void>} open
 */

/** @type {View} */
export async function game(page) {
  const { server, games, catalog, signal } = page;
  const notes = watchedNotes(page, false);
  const table = new Table(signal, "", notes.element);
  const crowd = audience(page);
  const embedding = embedCode(page, "game");
  const hint = registerHint("your rating");
  let following = new AbortController();
  /** @type {Turns | null} */
  let turns = null;
  /** @type {Panel | null} */
  let panel = null;
  let showAgain = () => {};

  /** @type {Switch} */
  const switcher = {
    leave: () => following.abort(),
    async open(id, replace) {
      signal.throwIfAborted();
      following.abort();
      following = new AbortController();
      page.relabel(`/game/${encodeURIComponent(id)}`, replace);
      await games.follow(id, AbortSignal.any([signal, following.signal]), show, lost);
    },
  };

  /** @param {unknown} error */
  function lost(error) {
    // A restore has taken the game away, and its board must not go on looking live.
    const isGone = error instanceof Refusal && error.code === "not_found";
    if (isGone && turns?.game.status !== "over") location.reload();
    else complain(error);
  }

  /** @param {Telling & {game: Game}} telling */
  function furnish(telling) {
    if (telling.me === null) return watcherPanel(crowd, false, table);
    turns = new Turns(server, table, telling, signal);
    const usual = isPractice(telling.game) ? practicePanel : contestPanel;
    const build = telling.game.tournament ? tournamentPanel : usual;
    const { parts, update } = build(page, table, turns, switcher);
    return { parts: [turns.element, ...parts, crowd.element], update };
  }

  /**
   * @param {Game} game
   * @param {string | null} invite
   */
  function show(game, invite) {
    const telling = {
      game,
      variant: catalog.variantOf(game),
      me: seatOf(game, server.player),
    };
    showAgain = () => show(game, invite);
    if (!panel) {
      page.relabel(`/game/${game.game}`, true);
      panel = furnish(telling);
      fill(table.panel, ...panel.parts, embedding.element, hint);
    }
    if (turns) turns.update(telling);
    else table.show(telling);
    if (!turns) notes.show(game);
    crowd.show(telling);
    embedding.show(!game.private && `/game/${encodeURIComponent(game.game)}`);
    const earned = telling.me !== null && typeof game.seats[telling.me]?.change === "number";
    hint.hidden = !earned || server.player.registered;
    panel.update(telling, invite);
  }

  if (!page.subject) return "/watch";
  server.on("busy", (event) => table.hearBusy(event), signal);
  catalog.onChange(() => showAgain(), signal);
  await switcher.open(page.subject, true).catch(reword);
  return table.element;
}

/**
 * Says why a game cannot be opened, in words for someone who has followed a link.
 * @param {unknown} error
 */
function reword(error) {
  if (error instanceof Refusal && error.code === "bad_message") {
    throw new Refusal({ code: "not_found", message: "There is no game at this address." });
  }
  if (!(error instanceof Refusal && error.code === "forbidden")) throw error;
  // Whoever comes to a private game was most likely sent its address in place of its invite.
  const advice = "If you are meant to play, ask for the invite link: this address is not it.";
  throw new Refusal({ code: error.code, message: `${error.message} ${advice}` });
}

/**
 * @param {Page} page
 * @param {"engine" | "self"} opponent
 */
async function practice(page, opponent) {
  const { setup, remark } = askedSetup(page.catalog, opponent, page.query);
  const game = await openPractice(page, setup);
  if (remark) toast(remark);
  return `/game/${game}`;
}

/** @type {View} */
export const computer = (page) => practice(page, "engine");

/** @type {View} */
export const local = (page) => practice(page, "self");
