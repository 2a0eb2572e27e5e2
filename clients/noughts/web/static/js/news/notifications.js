/** The system's notifications, where this browser can show them and the user allows it. */

import { recall, remember } from "../saved.js";

/** @typedef {"insecure" | "missing" | "blocked" | "unasked" | "off" | "on"} NotificationState */

/** @type {boolean | undefined} False where the constructor throws, as in Chrome on Android. */
let works;

/** @returns {NotificationState} */
export function notificationState() {
  if (!isSecureContext) return "insecure";
  if (!canNotify()) return "missing";
  if (Notification.permission === "denied") return "blocked";
  if (recall("notifications") === "off") return "off";
  return Notification.permission === "granted" ? "on" : "unasked";
}

/** Call only from a click. If the user lets the browser's question pass, it is not asked again. */
export async function allowNotifications() {
  const granted = (await Notification.requestPermission()) === "granted";
  remember("notifications", granted ? "on" : "off");
  // Where permission was given long ago, only trying tells whether they work.
  if (granted) notify("Notifications are on", { body: "You can turn them off in Settings." });
}

/**
 * @param {string} title
 * @param {NotificationOptions} options
 * @param {() => void} [clicked]
 */
export function notify(title, options, clicked) {
  if (notificationState() !== "on") return null;
  try {
    // The sound is the page's own, so that one setting turns it off.
    const notification = new Notification(title, { ...options, silent: true });
    notification.onclick = () => {
      clicked?.();
      notification.close();
    };
    return notification;
  } catch {
    works = false;
    return null;
  }
}

function canNotify() {
  if (typeof Notification === "undefined") return false;
  if (works === undefined && Notification.permission !== "granted") {
    try {
      // Without permission this shows nothing and asks nothing.
      new Notification("");
      works = true;
    } catch {
      works = false;
    }
  }
  return works ?? true;
}
