/** `/friend` sets up a game for an invite, and `/join/INVITE` accepts one. */

import { clockName, clockOptions, parseClock } from "../game/clocks.js";
import { withRoom } from "../game/kept.js";
import { seatingControls } from "../game/seating.js";
import { Refusal } from "../net/socket.js";
import { remember } from "../saved.js";
import { findTournament, namesTournament } from "../tournament/address.js";
import { button, menu, textForm } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { setTitle, toast } from "../ui/notices.js";

/** @import { Page, View } from "../router.js" */

/** @type {View} */
export async function friend(page) {
  const { server, catalog, query, signal, go } = page;
  const asked = parseClock(query.get("clock"));
  let clock = asked ? clockName(asked) : "none";
  let chosen = catalog.usualVariant();
  const variant = menu("variant", "Game", (name) => {
    chosen = catalog.variant(name);
    remember("variant", name);
    showVariant();
  });
  const seating = seatingControls(0);
  const clocks = menu("clock", "Clock", (name) => {
    clock = name;
  });

  function showVariant() {
    variant.show(catalog.variants, chosen.name);
    variant.describe(chosen.description);
    seating.show(chosen);
  }

  function followCatalog() {
    const stays = catalog.has(chosen.name);
    if (!stays) toast(`${chosen.title} is no longer on this server.`);
    chosen = stays ? catalog.variant(chosen.name) : catalog.usualVariant();
    showVariant();
  }

  async function create() {
    const setup = {
      opponent: "friend",
      variant: chosen.name,
      clock: parseClock(clock),
      ...seating.values(),
    };
    const { game } = await withRoom(page, () => server.ask("create", setup));
    go(`/game/${game}`);
  }

  showVariant();
  catalog.onChange(followCatalog, signal);
  clocks.show([{ name: "none", title: "No clock" }, ...clockOptions(asked)], clock);
  setTitle("Invite a friend");
  const field = { id: "code", label: "Got an invite? Paste its link or code", verb: "Join" };
  const accept = textForm(field, async (invite) => void go(await take(page, invite)));
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Invite a friend"),
    h(
      "p",
      { class: "lede" },
      "You get a link. The game starts when they open it, or with a clock, once you are both there.",
    ),
    h(
      "div",
      { class: "box" },
      ...[variant.element, seating.side, clocks.element, seating.watchers],
      button(["Create the invite"], create, "primary large"),
    ),
    h("div", { class: "box" }, accept),
  );
}

/** @type {View} */
export async function join(page) {
  return page.subject ? take(page, page.subject) : "/friend";
}

/**
 * Takes an invite's seat, and gives the game's address. A latecomer gets to watch.
 * @param {Page} page
 * @param {string} invite
 */
async function take(page, invite) {
  const { server, signal } = page;
  try {
    if (namesTournament(invite)) return await findTournament(page, invite);
    const { game } = await withRoom(page, () => server.ask("join", { invite }, signal));
    return `/game/${game}`;
  } catch (error) {
    if (error instanceof Refusal && error.code === "bad_message") {
      throw new Refusal({ code: "not_found", message: "That is not an invite's link or code." });
    }
    if (!(error instanceof Refusal && error.code === "seat_taken" && error.game)) throw error;
    toast("Someone else has taken that seat, so you are watching.");
    return `/game/${error.game}`;
  }
}
