/** One game, and TV, which is one game after another. */

import { GameScreen } from "./game-screen.js";
import { PRIVATE } from "./parts.js";
import { replayControls } from "./replay.js";

/** @import { Embed } from "./main.js" */

/** @param {Embed} embed */
export function game(embed) {
  const screen = new GameScreen(embed);
  const replay = replayControls(embed, screen);
  follow(embed, screen, (game) => {
    screen.show(game);
    if (game.status === "over") replay.offer(game);
    else screen.fullPage.point(`/game/${game.game}`, "this game");
  });
  embed.link.subscribe("watch", { game: embed.subject }, embed.refuse);
}

/** @param {Embed} embed */
export function tv(embed) {
  const variant = embed.subject || undefined;
  const screen = new GameScreen(embed, "TV");
  screen.fullPage.point(variant ? `/tv?${new URLSearchParams({ variant })}` : "/tv", "TV");
  embed.say("Noughts TV", "Waiting for the next game to start.");
  follow(embed, screen, (game) => screen.show(game));
  embed.link.subscribe("watch_tv", { variant }, embed.refuse);
}

/**
 * The link has one subscription, so each game that it is sent is the one to show.
 * @param {Embed} embed
 * @param {GameScreen} screen
 * @param {(game: Game) => void} draw
 */
function follow({ link, catalog, signal, show, refuse }, screen, draw) {
  link.on("game", (game) => {
    if (game.private) return refuse(PRIVATE);
    draw(game);
    show(screen.element);
  });
  catalog.onChange(() => screen.draw(), signal);
}
