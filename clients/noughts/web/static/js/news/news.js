/** Tells a player what happens in their games and challenges while they look at something else. */

import { challengeNews } from "../challenges/notices.js";
import { isOnTheClock, isPractice, seatOf } from "../net/games.js";
import { onChange } from "../saved.js";
import { flagTitle } from "../ui/notices.js";
import { noticeOf, permissionNotice } from "./actions.js";
import { Alerts } from "./alerts.js";
import { itemOf, rank } from "./items.js";
import { loadSeen, markSeen } from "./seen.js";
import { isOnScreen } from "./tracking.js";
import { mastheadGap, Tray } from "./tray.js";

/** @import { Services } from "../router.js" */
/** @import { Item } from "./items.js" */
/** @import { Seen } from "./seen.js" */
/** @import { Notice } from "./tray.js" */

/** A new game arrives a moment before its view is told to open it. */
const OPENING_MS = { usual: 800, tournament: 2000 };

/**
 * Notices are worked out afresh from the games after every change, so none outlives its cause.
 * @param {Services} services
 * @returns {() => void} To call when the address changes.
 */
export function startNews(services) {
  const { server, games, catalog } = services;
  const challenges = challengeNews(services, refresh);
  const tray = new Tray(refresh);
  const alerts = new Alerts();
  /**
   * What had been seen of a game before its notice was shown here. The notice therefore stays in
   * this tab until it is dismissed, though other tabs and later visits count it as seen.
   * @type {Map<string, {seq: number, seen: Seen}>}
   */
  const pinned = new Map();
  /** @type {Map<string, string>} By game, the key of the item that was dismissed. */
  const dismissed = new Map();
  /** @type {Set<string>} Games that are too new to be announced. */
  const opening = new Set();
  let known = new Set(games.seated().map(({ game }) => game));

  function refresh() {
    const contests = games.seated().filter((game) => !isPractice(game));
    known = new Set(contests.map(({ game }) => game));
    for (const map of [pinned, dismissed]) {
      for (const id of map.keys()) if (!known.has(id)) map.delete(id);
    }
    const stored = loadSeen();
    const items = contests.flatMap((game) => present(game, stored) ?? []);
    items.sort((a, b) => rank(a) - rank(b));

    const isNew = (/** @type {Item} */ { game, kind }) =>
      kind === "offer" || (kind !== "clock" && (stored.get(game.game)?.seq ?? game.seq) < game.seq);
    const pressing = items.find(
      (item) => isNew(item) || (item.kind === "turn" && isOnTheClock(item.game)),
    );
    const open = contests.find(({ game }) => isOnScreen(game));
    const asked = challenges();
    const flagged = pressing && rank(pressing) === 0 ? pressing : (asked.alerts[0] ?? pressing);
    alerts.update([...items.filter(isNew), ...asked.alerts]);
    flagTitle(document.hidden && flagged ? flagged.title : "");

    const elsewhere = items.filter(({ game }) => game !== open && !opening.has(game.game));
    /** @type {Notice[]} */
    const notices = elsewhere.map((item) => ({
      ...noticeOf(server, item, () => dismiss(item)),
      shown: () => pin(item.game, stored.get(item.game.game)),
    }));
    // Challenges come after running clocks and offers, and before what can wait.
    notices.splice(elsewhere.filter((item) => rank(item) < 2).length, 0, ...asked.notices);
    const permission = notices.length ? null : permissionNotice(open, refresh);
    const shown = tray.show(permission ? [permission] : notices);
    if (document.hidden) return;
    if (shown) notices[0]?.shown?.();
    if (open) {
      pinned.delete(open.game);
      dismissed.delete(open.game);
      markSeen(open);
    }
  }

  /**
   * @param {Game} game
   * @param {Map<string, Seen>} stored
   */
  function present(game, stored) {
    const pin = pinned.get(game.game);
    const me = seatOf(game, server.player) ?? 0;
    const seen = pin?.seq === game.seq ? pin.seen : stored.get(game.game);
    const item = itemOf({ game, variant: catalog.variantOf(game), me }, seen);
    return item && item.key !== dismissed.get(game.game) ? item : null;
  }

  /**
   * @param {Game} game
   * @param {Seen | undefined} seen
   */
  function pin(game, seen) {
    if (seen && pinned.get(game.game)?.seq !== game.seq) {
      pinned.set(game.game, { seq: game.seq, seen });
    }
    markSeen(game);
  }

  /** @param {Item} item */
  function dismiss({ game, kind, key }) {
    pinned.delete(game.game);
    // An offer goes when it is answered, and another may follow with the same key.
    if (kind !== "offer") dismissed.set(game.game, key);
    refresh();
  }

  server.on("game", (game) => {
    if (seatOf(game, server.player) === null) return;
    if (!isPractice(game) && !known.has(game.game) && game.status === "playing") {
      opening.add(game.game);
      const wait = game.tournament ? OPENING_MS.tournament : OPENING_MS.usual;
      setTimeout(() => opening.delete(game.game) && refresh(), wait);
    }
    refresh();
  });
  server.on("online", refresh);
  onChange("seen", refresh);
  onChange("notifications", refresh);
  document.addEventListener("visibilitychange", refresh);
  mastheadGap.addEventListener("change", refresh);
  refresh();
  return refresh;
}
