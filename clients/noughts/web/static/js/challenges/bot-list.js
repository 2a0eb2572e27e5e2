/** The bots that are online, in rows that stay where they are as others come and go. */

import { button, enable } from "../ui/controls.js";
import { assign, fill, h, write } from "../ui/dom.js";
import { rating } from "../ui/format.js";
import { liveName, nameInWords, profileAddress } from "../ui/names.js";
import { holdHeight, Slots } from "../ui/slots.js";

/** @import { Page } from "../router.js" */
/** @typedef {Replies["profile"]} Bot */

/**
 * The installed variants that a player can be challenged in.
 * @param {Page["catalog"]} catalog
 * @param {Replies["profile"]} profile
 */
export function playedBy(catalog, { variants }) {
  return catalog.variants.filter(({ name }) => variants?.includes(name) ?? true);
}

/**
 * @param {Page} page
 * @param {() => string} preferred The variant to play, with each bot that plays it.
 * @param {(bot: Player, variant: string) => Promise<void>} play
 */
export function botList({ catalog, signal }, preferred, play) {
  const list = h("ul", { class: "opponents" });
  const slots = new Slots(list, row, signal, () => Infinity);

  /** @param {Bot} first */
  function row({ player }) {
    let variant = "";
    let drawn = "";
    const verb = h("span");
    const start = button([verb], () => play(player, variant));
    const plays = h("ul", { class: "plays small", "aria-label": "Plays" });
    const name = liveName(profileAddress(player));
    const who = h("span", { class: "entrant" }, name.element);
    return {
      element: h("li", {}, who, h("div", { class: "answers" }, start), plays),
      /** @param {Bot} bot */
      show(bot) {
        name.show(bot.player);
        const played = playedBy(catalog, bot);
        const offered = played.find(({ name }) => name === preferred()) ?? played[0];
        variant = offered.name;
        write(verb, `Play ${offered.title}`);
        enable(
          assign(start, { "aria-label": `Play ${offered.title} with ${nameInWords(bot.player)}` }),
          true,
        );
        start.classList.toggle("primary", variant === preferred());
        const items = played.map(({ name, title }) => {
          const rated = bot.ratings.find((one) => one.variant === name);
          return h("li", {}, title, " ", rated && h("b", {}, rating(rated)));
        });
        const words = items.map((item) => item.textContent).join();
        if (drawn !== words) fill(plays, ...items);
        drawn = words;
      },
      leave() {
        write(verb, "Offline");
        enable(assign(start, { "aria-label": `${nameInWords(player)} is offline` }), false);
      },
    };
  }

  holdHeight(list, signal);
  return {
    element: list,
    /** @param {Bot[]} bots */
    show(bots) {
      const playable = bots.filter((bot) => playedBy(catalog, bot).length);
      slots.show(new Map(playable.map((bot) => [bot.player.id, bot])));
    },
  };
}
