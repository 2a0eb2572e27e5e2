/** What the tray and a background tab say about challenges. */

import { isOnTheClock } from "../net/games.js";
import { isOnScreen } from "../news/tracking.js";
import { scoped, sitePath } from "../prefix.js";
import { isProjecting } from "../tournament/escort.js";
import { nameInWords } from "../ui/names.js";
import { accept, decline, withdraw } from "./actions.js";
import { endingInWords, termsInWords } from "./words.js";

/** @import { Alert } from "../news/alerts.js" */
/** @import { Notice } from "../news/tray.js" */
/** @import { Services } from "../router.js" */
/** @import { Challenge } from "./challenges.js" */

const LIST = "/challenge";

/**
 * @param {Services} services
 * @param {() => void} changed Called when `current` would give something else.
 */
export function challengeNews(services, changed) {
  const { challenges, games, catalog } = services;
  const tabs = new BroadcastChannel(scoped("challenges"));
  /** @type {Set<string>} By game, the endings that have been shown in any tab. */
  const seen = new Set();
  /** @type {Set<string>} Those of them that stay in this tab's tray until they are dismissed. */
  const pinned = new Set();

  /** @param {string} game */
  function markSeen(game) {
    if (!seen.has(game)) tabs.postMessage(game);
    seen.add(game);
  }

  /**
   * @param {Challenge} challenge
   * @returns {Notice & Alert}
   */
  function question(challenge) {
    return {
      key: `${challenge.game}:challenge`,
      kind: "offer",
      href: LIST,
      title: `Challenge from ${nameInWords(challenge.challenger)}`,
      about: challenge.challenger,
      detail: termsInWords(catalog, challenge),
      actions: [
        { label: "Accept", run: () => accept(services, challenge) },
        { label: "Decline", run: () => decline(services, challenge) },
      ],
    };
  }

  /**
   * @param {Challenge} challenge
   * @returns {Notice}
   */
  function pending(challenge) {
    return {
      href: `/game/${challenge.game}`,
      icon: "swords",
      title: `Waiting for ${nameInWords(challenge.player)}`,
      about: challenge.player,
      detail: termsInWords(catalog, challenge),
      actions: [{ label: "Withdraw", run: () => withdraw(services, challenge) }],
    };
  }

  /**
   * @param {Challenge} challenge
   * @returns {Notice & Alert}
   */
  function ending(challenge) {
    const { game } = challenge;
    return {
      ...endingInWords(challenge),
      key: `${game}:ended`,
      kind: "result",
      about: challenge.player,
      href: `/game/${game}`,
      icon: challenge.reason ? undefined : "swords",
      actions: [],
      shown() {
        pinned.add(game);
        markSeen(game);
      },
      dismiss() {
        pinned.delete(game);
        markSeen(game);
        changed();
      },
    };
  }

  tabs.onmessage = ({ data }) => {
    seen.add(data);
    changed();
  };
  challenges.onChange((challenge) => {
    // Whoever sends another has read how the earlier ones ended.
    if (challenge.status === "open" && challenges.isOwn(challenge)) pinned.clear();
    changed();
  });

  return function current() {
    // Otherwise anyone could put their name on the screen that a whole room is looking at.
    if (isProjecting()) return { notices: [], alerts: [] };
    const sent = challenges.sent();
    const ended = sent.filter(({ status }) => !["open", "accepted", "withdrawn"].includes(status));
    for (const { game } of ended) {
      if (!isOnScreen(game) || document.hidden) continue;
      pinned.delete(game);
      markSeen(game);
    }
    const elsewhere = (/** @type {Challenge} */ { game }) => !isOnScreen(game);
    const unseen = (/** @type {Challenge} */ { game }) => !seen.has(game);
    const questions = challenges.received().map(question);
    const listed = sitePath() === LIST;
    const open = listed ? [] : sent.filter(({ status }) => status === "open");
    const endings = ended.filter((one) => unseen(one) || pinned.has(one.game));
    const notices = [
      ...(listed ? [] : questions),
      ...endings.filter(elsewhere).reverse().map(ending),
      ...open.filter(elsewhere).map(pending),
    ];
    // Over a game on the clock a notice is no link, so that a stray tap does not leave that game.
    const playing = games.mine().some((game) => isOnScreen(game.game) && isOnTheClock(game));
    return {
      notices: notices.map((one) => (playing ? { ...one, href: undefined } : one)),
      alerts: [...questions, ...ended.filter(unseen).map(ending)],
    };
  };
}
