/** What surrounds every view: your name, the connection's state, and the call back to a game. */

import { seatOf } from "./net/games.js";
import { byId, fill, h } from "./ui/dom.js";
import { avatar } from "./ui/format.js";
import { icon } from "./ui/icons.js";
import { toast } from "./ui/notices.js";

/** @import { Services } from "./router.js" */

/** What rights itself sooner than this is not worth a word. */
const GRACE_MS = 800;

/**
 * @param {Services} services
 * @returns {() => void} To call when the address changes.
 */
export function startShell({ server, games }) {
  let grace = 0;
  let reminded = "";

  server.on("player", (player) => {
    const label = h("span", { class: "unseen" }, "Your profile: ");
    fill(byId("account"), label, h("bdi", {}, player.name), avatar(player));
  });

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

  server.on("online", ({ forgotten }) => {
    clearTimeout(grace);
    grace = 0;
    fill(byId("connection"));
    if (forgotten) toast("The server no longer knows this browser, so you are a new guest.");
    remind();
  });

  // A clock runs whether or not its game is on screen.
  function remind() {
    const game = games
      .mine()
      .find((game) => game.clock && game.status === "playing" && !isOnScreen(game));
    if ((game?.game ?? "") === reminded) return;
    reminded = game?.game ?? "";
    const opponent = game?.seats[1 - (seatOf(game, server.player) ?? 0)];
    const text = `Your game with ${opponent?.name} is on the clock`;
    const link = h("a", { class: "notice", href: `/game/${reminded}` }, text, icon("arrow"));
    fill(byId("reminder"), game && link);
  }
  // A new game arrives a moment before the word to open it.
  server.on("game", () => setTimeout(remind, GRACE_MS));
  return remind;
}

/** @param {Game} game */
function isOnScreen(game) {
  return location.pathname === `/game/${game.game}` || location.pathname.startsWith("/join/");
}
