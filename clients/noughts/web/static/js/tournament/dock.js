/** The bar at the foot of every other page, with your rank and what you are waiting for. */

import { button } from "../ui/controls.js";
import { assign, byId, fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, dismissButton } from "../ui/notices.js";
import { tournamentAddress } from "./address.js";
import { isCurrent, isPaused } from "./entries.js";
import { isProjecting, unopenedGames } from "./escort.js";
import { countdown, placing } from "./words.js";

/** @import { Services } from "../router.js" */

/** @param {Services} services */
export function startDock(services) {
  const { server, entries } = services;
  const [dock, main] = [byId("dock"), byId("view")];
  const [place, name, text] = [h("strong"), h("bdi"), h("small")];
  const words = h("span", { class: "words" }, h("span", {}, place, " · ", name), " ", text);
  const link = h("a", { class: "story" }, h("span", { class: "symbol" }, icon("cup")), words);
  const behind = h("a", { class: "behind", href: "/tournaments" });
  const rejoin = () => server.ask("join_tournament", { tournament: shown?.tournament });
  const resume = button(["Resume"], rejoin, "primary");
  const play = h("a", { class: "button primary" }, "Play");
  const dismiss = dismissButton(() => followed.delete(shown?.tournament ?? "") && draw());
  /** @type {Map<string, string>} What was last announced of each entry whose end is not yet seen. */
  const followed = new Map();
  /** @type {OwnEntry | undefined} */
  let shown;

  /** @param {OwnEntry} entry */
  function hear(entry) {
    const said = followed.get(entry.tournament);
    if (said === undefined && !isCurrent(entry)) return;
    // During a game, the game speaks.
    if (said !== entry.text && !entry.standing.game) announce(entry.text);
    followed.set(entry.tournament, entry.text);
  }

  function draw() {
    // A page that says where you stand in a tournament marks itself with its id.
    const covered = main.querySelector("[data-tournament]")?.getAttribute("data-tournament");
    for (const entry of entries.all()) {
      hear(entry);
      const seen = entry.tournament === covered && !document.hidden;
      if (entry.standing.state === "left" || (seen && !isCurrent(entry))) {
        followed.delete(entry.tournament);
      }
    }
    const due = unopenedGames(services).map(({ tournament }) => tournament);
    const listed = entries.all().filter(({ tournament }) => {
      if (isProjecting()) return due.includes(tournament);
      return followed.has(tournament) && tournament !== covered;
    });
    [shown] = listed.sort((a, b) => urgency(b) - urgency(a));
    if (shown) show(shown, listed.length - 1);
    dock.hidden = !shown;
  }

  /**
   * @param {OwnEntry} entry
   * @param {number} others
   */
  function show(entry, others) {
    const { game } = entry.standing;
    const focused = dock.querySelector(":focus");
    assign(link, { href: tournamentAddress(entry.tournament) });
    write(place, [placing(entry), countdown(entry)].filter(Boolean).join(" · "));
    write(name, entry.name);
    write(text, entry.text);
    write(behind, `+${others}`);
    assign(behind, { hidden: !others, "aria-label": `+${others} more of your tournaments` });
    assign(play, { hidden: !game, href: `/game/${game}` });
    resume.hidden = Boolean(game) || !isPaused(entry);
    dismiss.hidden = isCurrent(entry);
    if (focused?.matches("[hidden]")) link.focus();
  }

  fill(dock, h("div", { class: "notice news" }, link, behind, resume, play, dismiss));
  entries.onChange(draw);
  server.on("game", ({ tournament }) => tournament && isProjecting() && draw());
  new MutationObserver(draw).observe(main, { childList: true });
  setInterval(() => shown && draw(), 500);
  draw();
}

/** @param {OwnEntry} entry */
function urgency(entry) {
  if (entry.standing.game || entry.waiting_for === "you") return 3;
  if (!isCurrent(entry)) return 2;
  return entry.status === "playing" ? 1 : 0;
}
