/** `/bots`: the bots that are online, with one click to play one. */

import { send } from "../challenges/actions.js";
import { botList } from "../challenges/bot-list.js";
import { termsControls } from "../challenges/terms.js";
import { poll } from "../net/poll.js";
import { SITE } from "../prefix.js";
import { remember } from "../saved.js";
import { menu } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

/** A class shares one address, and so one limit on these requests. */
const REFRESH_MS = 5000;

/** @type {View} */
export async function bots(page) {
  const { server, catalog, query, signal } = page;
  const ask = () => server.ask("bots", {}, signal);
  let online = await ask();
  let preferred = catalog.usualVariant().name;
  let starting = false;

  const variants = menu("variant", "Game", (name) => {
    preferred = name;
    remember("variant", name);
    draw();
  });
  const terms = termsControls(query);
  const list = botList(page, () => preferred, play);
  const unlisted = h("p", { class: "small" });

  /** @type {(bot: Player, variant: string) => Promise<void>} */
  async function play({ id }, variant) {
    if (starting) return;
    starting = true;
    await send(page, { player: id, variant, seat: "random", ...terms.values() }).finally(() => {
      starting = false;
    });
  }

  function draw() {
    if (!catalog.has(preferred)) preferred = catalog.usualVariant().name;
    variants.show(catalog.variants, preferred);
    list.show(online.bots);
    unlisted.hidden = online.total <= online.bots.length;
    write(unlisted, `These are the first ${online.bots.length} of ${online.total}.`);
  }

  poll(page, REFRESH_MS, async () => {
    online = await ask();
    draw();
  });
  catalog.onChange(draw, signal);
  draw();
  setTitle("Bots");
  return h(
    "div",
    { class: "page narrow bots" },
    h(
      "header",
      {},
      h("h1", {}, "Bots"),
      h("p", { class: "lede" }, "Programs that their authors have connected to this server."),
    ),
    h("div", { class: "filters" }, variants.element, ...terms.parts),
    list.element,
    h(
      "div",
      { class: "empty" },
      h("p", {}, "No bot is online just now. The server's own engines always are."),
      h("a", { class: "button", href: "/computer" }, "Play the computer"),
    ),
    unlisted,
    howToConnect(),
  );
}

function howToConnect() {
  const command = `noughts bot my_bot.py --server ${SITE}`;
  return h(
    "section",
    { class: "box" },
    h("h2", {}, "Connect your own"),
    h(
      "p",
      { class: "small" },
      "A bot runs on your computer. Install Noughts, write a Python function ",
      h("code", {}, "play(board, ctx)"),
      " that returns a move, and run this. It is listed here for as long as it runs.",
    ),
    h("code", { class: "command" }, command),
  );
}
