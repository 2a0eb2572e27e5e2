/** What surrounds every view: your name, the connection's state, and changes made in other tabs. */

import { onChange, recall } from "./saved.js";
import { byId, fill, h } from "./ui/dom.js";
import { avatar } from "./ui/format.js";
import { icon } from "./ui/icons.js";
import { toast } from "./ui/notices.js";

/** @import { Connection } from "./net/connection.js" */

/** What rights itself sooner than this is not worth a word. */
const GRACE_MS = 800;

/** @param {Connection} server */
export function startShell(server) {
  byId("settings").append(icon("cog"));
  byId("tournaments").append(icon("cup"));
  server.on("player", (player) => {
    const label = h("span", { class: "unseen" }, "Your profile: ");
    fill(byId("account"), label, h("bdi", {}, player.name), avatar(player));
  });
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

/**
 * Every view is drawn for one player, so the page starts again when another tab signs in as another.
 * @param {Connection} server
 */
function followIdentity(server) {
  let id = "";
  onChange("token", () => server.isSuperseded() && location.reload());
  server.on("online", ({ forgotten }) => {
    if (forgotten) toast("The server no longer knows this browser, so you are a new guest.");
    // A tab that was asleep has missed the change, and has now signed in with the new token.
    else if (id && id !== server.player.id) location.reload();
    id = server.player.id;
  });
}
