/** What surrounds every view: your name, the connection's state, and changes made in other tabs. */

import { finishRestart, restart } from "./account/restart.js";
import { hasAccount } from "./net/identity.js";
import { onChange, recall } from "./saved.js";
import { byId, fill, h } from "./ui/dom.js";
import { avatar } from "./ui/format.js";
import { icon } from "./ui/icons.js";
import { guestLabel } from "./ui/names.js";
import { toast } from "./ui/notices.js";

/** @import { Connection } from "./net/connection.js" */

/** What rights itself sooner than this is not worth a word. */
const GRACE_MS = 800;
/** Nothing tells a browser that its ban has been lifted. */
const BAN_CHECK_MS = 30_000;
const EXPIRED = "The server no longer knows this browser's guest, so you will play as a new one.";

/** @param {Connection} server */
export function startShell(server) {
  byId("settings").append(icon("cog"));
  byId("tournaments").append(icon("cup"));
  showPlayer(server);
  finishRestart();
  onChange("scheme", applyScheme);
  showOutages(server);
  followIdentity(server);
}

export function applyScheme() {
  document.documentElement.dataset.scheme = recall("scheme") ?? "system";
}

/** @param {Connection} server */
function showOutages(server) {
  let grace = 0;

  server.on("offline", ({ reason, silent }) => {
    const text = reason ? `Reconnecting… ${reason}` : "Reconnecting…";
    const show = () => {
      clearTimeout(grace);
      grace = 0;
      if (byId("connection").textContent === text) return;
      fill(byId("connection"), h("p", { class: "notice pulsing" }, text));
    };
    // A silence has lasted for seconds by the time that it is noticed.
    if (silent) show();
    else grace ||= setTimeout(show, GRACE_MS);
  });

  server.on("online", () => {
    clearTimeout(grace);
    grace = 0;
    fill(byId("connection"));
  });
}

/** @param {Connection} server */
function showPlayer(server) {
  const [account, signIn] = [byId("account"), byId("sign-in")];
  function draw() {
    const { player } = server;
    account.hidden = !player.id;
    signIn.hidden = player.registered;
    signIn.classList.toggle("beside-guest", player.id !== "");
    if (!player.id) return;
    const label = h("span", { class: "unseen" }, "Your profile: ");
    fill(account, label, h("bdi", {}, player.name), " ", guestLabel(player), avatar(player));
  }
  server.on("player", draw);
  server.on("online", draw);
}

/** @param {Connection} server */
function followIdentity(server) {
  const check = () => server.checkIdentity();
  let farewell = "";
  server.on("expired", () => {
    farewell = EXPIRED;
    toast(EXPIRED);
  });
  server.on("replaced", () => restart(undefined, server.player.id && farewell));
  server.on("signed_in", () => (farewell = ""));
  // A tab that only looked can take on a new guest as it stands, but an account has a past.
  onChange("token", () => (hasAccount() && !server.player.id ? restart() : check()));
  // A page that Back has revived missed the changes that were made while it was away.
  addEventListener("pageshow", ({ persisted }) => persisted && check());
  const retry = () => server.ban !== null && !document.hidden && check();
  document.addEventListener("visibilitychange", retry);
  setInterval(retry, BAN_CHECK_MS);
}
