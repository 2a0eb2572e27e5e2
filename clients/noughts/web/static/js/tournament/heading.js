/** A tournament's name, terms and countdown, for its page and for the projector. */

import { every, h, write } from "../ui/dom.js";
import { liveName } from "../ui/names.js";
import { setTitle } from "../ui/notices.js";
import { countdown, stage, terms } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Feed } from "./feed.js" */

/**
 * @param {Page} page
 * @param {Feed} feed
 * @param {Element[]} controls
 */
export function tournamentHeading({ catalog, signal }, feed, ...controls) {
  const { invite } = feed.tournament;
  const name = h("bdi", {});
  const about = h("p", { class: "lede" });
  const by = liveName();
  const byline = h(
    "p",
    { class: "small byline" },
    "By ",
    by.element,
    " · Code\u00a0",
    h("code", {}, invite),
  );
  const clock = h("p", { class: "stage", id: "stage", role: "timer" });
  const tick = () => write(clock, countdown(feed.tournament) || stage(feed.tournament));
  feed.onChange(() => {
    if (name.textContent !== feed.tournament.name) setTitle(feed.tournament.name);
    write(name, feed.tournament.name);
    by.show(feed.tournament.organiser);
    write(about, terms(feed.tournament, catalog));
    tick();
  });
  every(250, tick, signal);
  return h(
    "header",
    {},
    h("div", { class: "titles" }, h("h1", {}, name), about, byline),
    h("div", { class: "progress-line" }, clock, ...controls),
  );
}
