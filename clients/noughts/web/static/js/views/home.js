/** `/`: your unfinished games, the ways to play, who is here and waiting, TV, and every variant. */

import { sketch } from "../board/sketch.js";
import { onTv } from "../home/on-tv.js";
import { yourGames } from "../home/your-games.js";
import { othersWaiting, seekerList } from "../online/seekers.js";
import { remember } from "../saved.js";
import { openTournaments } from "../tournament/list.js";
import { menu } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { keyedList } from "../ui/keyed.js";
import { complain, setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */
/** @import { IconName } from "../ui/icons.js" */

/** The list of seekers has a fixed height. Keep in step with `.waiting` in home.css. */
const WIDE = matchMedia("(width >= 820px)");
const SEEKERS = { wide: 6, narrow: 3 };

/** @type {View} */
export async function home(page) {
  const { server, catalog, signal } = page;
  const against = h("span");
  const variant = menu("variant", "Game", (name) => {
    remember("variant", name);
    showChoice();
    seekers.reset();
  });
  const seekers = seekerList(page, {
    preferred: () => [catalog.usualVariant().name],
    room: () => (WIDE.matches ? SEEKERS.wide : SEEKERS.narrow),
    nobody: "Nobody is waiting. Search with “Play online”, and others will see you here.",
  });
  const counts = h("p", { class: "counts", id: "counts" });
  const rivals = h("span", {}, "For a rating");
  const online = way("/online", "globe", "Play online", rivals);
  const all = h("a", { class: "more", href: "/online" }, "See all");
  const gallery = h("div", { class: "variants" });
  const showGallery = keyedList(gallery, variantLink);

  function showChoice() {
    const chosen = catalog.usualVariant();
    const level = catalog.usualLevel(chosen.name);
    variant.show(catalog.variants, chosen.name);
    variant.describe(chosen.description);
    write(against, [chosen.title, level?.title].filter(Boolean).join(" · "));
    showGallery(catalog.variants);
  }

  /** @param {Events["activity"]} activity */
  function showActivity(activity) {
    const { count } = othersWaiting(activity, server.player);
    // The server counts players, and a visitor who only looks is none.
    write(
      counts,
      `${activity.online + Number(!server.player.id)} online · ${activity.playing} playing`,
    );
    write(rivals, count ? `${count} waiting` : "For a rating");
    write(all, count > SEEKERS.narrow ? `See all ${count}` : "See all");
    rivals.classList.toggle("pulsing", count > 0);
    online.classList.toggle("calling", count > 0);
  }

  showChoice();
  catalog.onChange(showChoice, signal);
  setTitle("");
  WIDE.addEventListener("change", seekers.reset, { signal });
  server.on("activity", showActivity, signal);
  server.on("offline", () => write(counts, ""), signal);
  // Every live part has its room from the start, so the page need not wait for them.
  server.subscribe("watch_activity", {}, signal, complain).catch(complain);
  const ways = h(
    "nav",
    { class: "ways", "aria-label": "Ways to play" },
    way("/computer", "computer", "Play the computer", against, icon("arrow")),
    way("/local", "pair", "2 players", "On one screen"),
    way("/friend", "send", "Invite a friend", "With a link"),
    online,
    way("/watch", "eye", "Watch", "Live games"),
  );
  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Noughts and crosses, live."),
    h("p", { class: "lede" }, "The game you know, and a few you don't. No sign-up."),
    counts,
    variant.element,
    ways,
  );
  return h(
    "div",
    { class: "page home" },
    yourGames(page),
    pitch,
    h(
      "section",
      { class: "waiting" },
      h("div", { class: "heading" }, h("h2", {}, "Waiting for a rated game"), all),
      seekers.element,
      h("a", { class: "more", href: "/bots" }, "Or play a bot"),
    ),
    onTv(page),
    openTournaments(page),
    h("section", {}, h("h2", {}, "Pick your rules"), gallery),
  );
}

/**
 * @param {string} href
 * @param {IconName} symbol
 * @param {string} title
 * @param {string | Element} about
 * @param {Element} [end]
 */
function way(href, symbol, title, about, end) {
  const words = h("span", {}, h("strong", {}, title), " ", h("small", {}, about));
  return h("a", { class: "way", href }, icon(symbol), words, end);
}

/** @param {VariantInfo} variant */
function variantLink(variant) {
  return h(
    "a",
    { class: "variant", href: `/computer?variant=${encodeURIComponent(variant.name)}` },
    h("div", { class: "thumb" }, sketch(variant)),
    h("span", {}, h("strong", {}, variant.title), " ", h("small", {}, variant.description)),
  );
}
