/** `/online`: search for an opponent, or take one who waits. `?seek=A,B` searches at once. */

import { clockName, clockOptions, parseClock, USUAL_CLOCK } from "../game/clocks.js";
import { search } from "../online/search.js";
import { othersWaiting, seekerList } from "../online/seekers.js";
import { recall, remember } from "../saved.js";
import { keepAim } from "../ui/aim.js";
import { choice, menu } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { findNamed } from "../ui/filters.js";
import { complain, setTitle } from "../ui/notices.js";

/** @import { Services, View } from "../router.js" */

/** As many as the server lists. */
const SEEKERS = 20;

/** @type {View} */
export async function online(page) {
  const { server, catalog, query, signal } = page;
  const asked = parseClock(query.get("clock")) ?? parseClock(recall("clock"));
  let clock = asked ? clockName(asked) : USUAL_CLOCK;

  const variants = choice("variants", "Games (more of them means a shorter wait)", picked, true);
  const clocks = menu("clock", "Clock", (name) => {
    clock = name;
    remember("clock", name);
    mine.revise();
  });
  const wanted = () => ({ variants: variants.values(), clock: parseClock(clock) });
  const mine = search(page, wanted, () => {
    const names = variants.values();
    remember("search", names.join());
    if (!names.includes(catalog.usualVariant().name)) remember("variant", names[0]);
  });
  const others = seekerList(page, {
    preferred: variants.values,
    room: () => SEEKERS,
    nobody: "Nobody else is waiting. While you search, everyone on the front page sees you.",
  });
  const total = h("span", { class: "small" });

  function picked() {
    mine.revise();
    others.reset();
  }

  /** A search is left alone unless one of its variants has gone. */
  function followCatalog() {
    const before = variants.values();
    const [kept, gone] = [true, false].map((has) => before.filter((n) => catalog.has(n) === has));
    const allGone = gone.length > 0 && !kept.length;
    variants.show(catalog.variants, allGone ? catalog.usualVariant().name : kept);
    if (allGone) mine.stop(`${catalog.variant(gone[0]).title} is no longer on this server.`);
    else if (gone.length) mine.revise();
  }

  server.on(
    "activity",
    (activity) => {
      const { others, count } = othersWaiting(activity, server.player, mine.isOn());
      const unlisted = count > others.length;
      write(total, unlisted ? `${others.length} of ${count}` : "");
    },
    signal,
  );
  server.subscribe("watch_activity", {}, signal, complain).catch(complain);

  const sought = query.get("seek");
  const named = installed(catalog, sought);
  const ticked = named.length ? named : lastSearch(catalog);
  variants.show(catalog.variants, ticked);
  catalog.onChange(() => keepAim(followCatalog), signal);
  clocks.show(clockOptions(asked), clock);
  setTitle("Play online");
  if (sought !== null) {
    // Otherwise Back from the game would start another search.
    page.relabel("/online", true);
    if (named.length) mine.start();
    else mine.stop("This server has no such game. Choose another.");
  }
  return h(
    "div",
    { class: "page matchmaking" },
    h(
      "header",
      {},
      h("h1", {}, "Play online"),
      h("p", { class: "lede" }, "A rated game against someone near your strength."),
    ),
    h("div", { class: "box" }, variants.element, clocks.element, ...mine.parts),
    h(
      "section",
      {},
      h("div", { class: "heading" }, h("h2", {}, "Waiting for a rated game"), total),
      others.element,
      h("a", { class: "more", href: "/bots" }, "Or play a bot"),
    ),
  );
}

/**
 * The server's names for the variants in a list such as "A, b". Unknown ones are left out.
 * @param {Services["catalog"]} catalog
 * @param {string | null} list
 */
function installed(catalog, list) {
  return (list ?? "").split(",").flatMap((typed) => findNamed(catalog.variants, typed)?.name ?? []);
}

/**
 * The last search's variants, unless another variant has been chosen since.
 * @param {Services["catalog"]} catalog
 */
function lastSearch(catalog) {
  const [last, usual] = [installed(catalog, recall("search")), catalog.usualVariant().name];
  return last.includes(usual) ? last : [usual];
}
