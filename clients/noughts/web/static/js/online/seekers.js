/** The others who are waiting for a rated game. One click starts it. */

import { clockName } from "../game/clocks.js";
import { Refusal } from "../net/socket.js";
import { button, enable } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { timeControl } from "../ui/format.js";
import { nameInWords, playerName } from "../ui/names.js";
import { announce, complain, toast } from "../ui/notices.js";
import { holdHeight, Slots } from "../ui/slots.js";

/** @import { Page } from "../router.js" */
/** @typedef {Seeker & {variant: string}} Offer `variant` is the one that a click would play. */

const ALONE = "Nobody else is waiting. Everyone on the front page sees that you are searching.";

/**
 * Who is waiting, apart from `player`. `count` includes those whom the server does not list.
 * @param {Events["activity"]} activity
 * @param {Player} player
 * @param {boolean} [searching] Whether `player` waits too, perhaps too far back to be listed.
 */
export function othersWaiting({ seekers, waiting }, player, searching = false) {
  const others = seekers.filter((seeker) => seeker.player.id !== player.id);
  const counted = others.length < seekers.length || (searching && waiting > seekers.length);
  return { others, count: waiting - Number(counted) };
}

/**
 * A row keeps its player, variant and clock for life, so a click never starts another game than
 * the one that was read.
 * @param {Offer} offer
 */
function keyOf(offer) {
  return `${offer.player.id} ${clockName(offer)} ${offer.variant}`;
}

/**
 * The seeker's other variants, or those that they leave out if that is shorter.
 * @param {Offer} offer
 * @param {Page["catalog"]} catalog
 */
function alternatives({ variant, variants }, catalog) {
  const others = variants.filter((name) => name !== variant);
  const rest = catalog.variants.map(({ name }) => name).filter((name) => !variants.includes(name));
  const titles = (/** @type {string[]} */ names) =>
    names.map((name) => catalog.variant(name).title).join(", ");
  if (!others.length) return "";
  if (others.length <= rest.length) return `or ${titles(others)}`;
  return rest.length ? `or any but ${titles(rest)}` : "or any other game";
}

/**
 * @param {Page} page
 * @param {object} options
 * @param {() => string[]} options.preferred Your variants. One is taken if the seeker offers it.
 * @param {() => number} options.room How many rows there may be.
 * @param {string} options.nobody What to say when there are none.
 */
export function seekerList(page, { preferred, room, nobody }) {
  const { server, catalog, signal } = page;
  const list = h("ul", { class: "seekers" });
  const empty = h("p", { class: "nobody-waits" });
  const slots = new Slots(list, row, signal, room);
  /** @type {Seeker[] | null} Null until the server has said. */
  let seekers = null;
  let accepting = false;
  let searching = false;

  /** @param {Offer} offer */
  async function accept({ player, variant, initial, increment }) {
    // A command would wait for the connection, and start a rated game long after the click.
    if (!server.online) return toast("You are not connected. Try again in a moment.");
    if (accepting) return;
    accepting = true;
    try {
      const fields = { player: player.id, variant, clock: { initial, increment } };
      page.go(`/game/${(await server.ask("accept_seek", fields, signal)).game}`);
    } catch (error) {
      // You already have a matchmade game, so that is the place to be.
      if (error instanceof Refusal && error.game) page.go(`/game/${error.game}`);
      else complain(error);
    } finally {
      accepting = false;
    }
  }

  /** @param {Offer} first */
  function row(first) {
    const [who, what] = [h("span", { class: "entrant" }), h("span", { class: "small" })];
    const verb = h("span", { class: "verb" });
    const more = h("span", { class: "small alternatives" });
    const words = h("span", { class: "what" }, who, " ", what);
    const take = button([words, " ", more, " ", verb], () => accept(first), "seeker");
    let drawn = "";
    return {
      element: h("li", {}, take),
      /** @param {Offer} offer */
      show(offer) {
        const { player, variant, variants, ratings } = offer;
        enable(take, true);
        write(verb, "Play");
        write(what, `${catalog.variant(variant).title} · ${timeControl(offer)}`);
        write(more, alternatives(offer, catalog));
        // A click is lost if what it began on is replaced before it ends.
        if (drawn === JSON.stringify(offer)) return;
        drawn = JSON.stringify(offer);
        const rating = h("span", { class: "small" }, ratings[variants.indexOf(variant)]);
        fill(who, playerName(player), " ", rating);
      },
      leave() {
        enable(take, false);
        write(verb, "Gone");
      },
    };
  }

  function draw() {
    if (!seekers) return;
    const shown = slots.keys();
    const offers = seekers.slice(0, room()).map((seeker) => {
      const choices = seeker.variants.map((variant) => ({ ...seeker, variant }));
      const kept = choices.find((offer) => shown.includes(keyOf(offer)));
      return kept ?? choices.find(({ variant }) => preferred().includes(variant)) ?? choices[0];
    });
    slots.show(new Map(offers.map((offer) => [keyOf(offer), offer])));
    write(empty, searching ? ALONE : nobody);
  }

  server.on(
    "activity",
    (activity) => {
      const { others } = othersWaiting(activity, server.player);
      if (seekers?.length === 0 && others.length)
        announce(`${nameInWords(others[0].player)} is waiting.`);
      seekers = others;
      searching = others.length < activity.seekers.length;
      draw();
    },
    signal,
  );
  catalog.onChange(draw, signal);
  holdHeight(list, signal);
  return {
    element: h("div", { class: "waiting-room" }, list, empty),
    /** Draws the list anew, because your variants or its room have changed. */
    reset() {
      slots.clear();
      draw();
    },
  };
}
