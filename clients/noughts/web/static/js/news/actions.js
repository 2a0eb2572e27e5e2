/** The notices for the tray, with what their buttons do. */

import { sitePath } from "../prefix.js";
import { remember } from "../saved.js";
import { toast } from "../ui/notices.js";
import { allowNotifications, notificationState } from "./notifications.js";
import { follow, mastheadGap } from "./tray.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Item } from "./items.js" */
/** @import { Notice } from "./tray.js" */

/** @type {Record<Item["kind"], IconName>} */
const ICONS = { start: "pair", turn: "arrow", clock: "timer", offer: "undo", result: "flag" };

/**
 * @param {Connection} server
 * @param {Item} item
 * @param {() => void} dismiss
 * @returns {Notice}
 */
export function noticeOf(server, { game: { game }, href, kind, title, detail, about }, dismiss) {
  const notice = { href, icon: ICONS[kind], title, detail, about };
  if (kind !== "offer") return { ...notice, actions: [], dismiss };

  async function accept() {
    const next = (await server.ask("rematch", { game, accept: true })).game;
    if (next) {
      dismiss();
      follow(`/game/${next}`);
    } else {
      // The offer had just ended, so ours has become an offer, which nobody here is waiting on.
      await server.ask("rematch", { game, accept: false });
      toast("That offer has been withdrawn.");
    }
  }
  const decline = () => server.ask("rematch", { game, accept: false }).then(dismiss);
  const actions = [
    { label: "Accept", run: accept },
    { label: "Decline", run: decline },
  ];
  return { ...notice, actions };
}

/**
 * Offers notifications where the user is about to wait for someone, and only where there is spare
 * room. Either answer is remembered, and can be changed in Settings.
 * @param {Game | undefined} open The user's own game, if one is on screen.
 * @param {() => void} answered
 * @returns {Notice | null}
 */
export function permissionNotice(open, answered) {
  const slow = open?.status === "waiting" || (open?.status === "playing" && !open.clock);
  const waits = slow || sitePath() === "/online";
  if (!waits || !mastheadGap.matches || notificationState() !== "unasked") return null;
  return {
    icon: "bell",
    title: "Waiting in another tab?",
    detail: "Be told when it is time to play",
    actions: [{ label: "Notify me", run: () => allowNotifications().then(answered) }],
    dismiss() {
      remember("notifications", "off");
      answered();
    },
  };
}
