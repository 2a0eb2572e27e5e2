/** Wires the client together. */

import { noteOrigin } from "./account/restart.js";
import { showStatus } from "./account/status.js";
import { followAccepted } from "./challenges/actions.js";
import { Challenges } from "./challenges/challenges.js";
import { Catalog } from "./net/catalog.js";
import { Connection } from "./net/connection.js";
import { Games } from "./net/games.js";
import { showAnnouncements } from "./news/announcement.js";
import { prepareChime } from "./news/chime.js";
import { startNews } from "./news/news.js";
import { trackGames } from "./news/tracking.js";
import { startRouter } from "./router.js";
import { startShell } from "./shell.js";
import { attendTournaments } from "./tournament/attendance.js";
import { Entries } from "./tournament/entries.js";
import { guardSecondPresses } from "./ui/second-press.js";
import { account } from "./views/account.js";
import { bots } from "./views/bots.js";
import { challenge } from "./views/challenge.js";
import { friend, join } from "./views/friend.js";
import { computer, game, local } from "./views/game.js";
import { home } from "./views/home.js";
import { leaderboard } from "./views/leaderboard.js";
import { login, register } from "./views/login.js";
import { online } from "./views/online.js";
import { player } from "./views/player.js";
import { replay } from "./views/replay.js";
import { rules } from "./views/rules.js";
import { settings } from "./views/settings.js";
import { tournament } from "./views/tournament.js";
import { tournaments } from "./views/tournaments.js";
import { tv } from "./views/tv.js";
import { watch } from "./views/watch.js";

/** Keep in step with `VIEWS` in `noughts.web`, which lets these addresses be opened directly. */
const VIEWS = {
  home,
  account,
  bots,
  challenge,
  computer,
  friend,
  game,
  join,
  leaderboard,
  local,
  login,
  online,
  player,
  register,
  replay,
  rules,
  settings,
  tournament,
  tournaments,
  tv,
  watch,
};

const server = new Connection();
const [games, challenges] = [new Games(server), new Challenges(server)];
const services = {
  server,
  games,
  challenges,
  catalog: new Catalog(server),
  entries: new Entries(server),
};
startShell(server);
showStatus(services);
showAnnouncements(server);
trackGames(server);
followAccepted(services);
prepareChime();

addEventListener("online", () => server.retryNow());
document.addEventListener("visibilitychange", () => server.retryNow());
server.open();
guardSecondPresses();

await services.catalog.start();
noteOrigin();
const followers = [startNews(services), noteOrigin];
const go = startRouter(VIEWS, services, () => {
  for (const follow of followers) follow();
});
followers.push(attendTournaments(services, go));
