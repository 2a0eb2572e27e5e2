/** `/settings`: your name, the colours, challenges, how you are told things, and other devices. */

import { poll } from "../net/poll.js";
import { chime, isSoundOn } from "../news/chime.js";
import { allowNotifications, notificationState } from "../news/notifications.js";
import { onChange, recall, remember } from "../saved.js";
import { applyScheme } from "../shell.js";
import { choice, textForm } from "../ui/controls.js";
import { fill, h, write } from "../ui/dom.js";
import { complain, setTitle } from "../ui/notices.js";
import { codeBox, signInBox } from "./transfer.js";

/** @import { NotificationState } from "../news/notifications.js" */
/** @import { Page, View } from "../router.js" */

const SCHEMES = [
  { name: "system", title: "Automatic" },
  { name: "light", title: "Light" },
  { name: "dark", title: "Dark" },
];
const SWITCH = [
  { name: "on", title: "On" },
  { name: "off", title: "Off" },
];
/** Another device may change the setting. */
const CHALLENGES_REFRESH_MS = 10_000;
/** @type {Partial<Record<NotificationState, string>>} */
const OBSTACLES = {
  insecure: "Not available: browsers allow them only on sites that use HTTPS.",
  missing: "Not available: this browser does not let a web page show them.",
  blocked: "Blocked for this site. You can allow them in your browser's settings.",
};

/** @type {View} */
export async function settings(page) {
  setTitle("Settings");
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Settings"),
    standing(page),
    h("div", { class: "box" }, nameForm(page), schemeChoice(page), challengeChoice(page)),
    h(
      "section",
      { class: "box" },
      h("h2", {}, "While you look elsewhere"),
      h(
        "p",
        { class: "small" },
        "A tab in the background tells you of an opponent, a challenge, your turn, a result or ",
        "a rematch offer. It must stay open, and a phone may put it to sleep.",
      ),
      soundChoice(page),
      notificationChoice(page),
    ),
    codeBox(page),
    !page.server.player.registered && signInBox(page),
  );
}

/**
 * Who you are to this site, and the way to your account.
 * @param {Page} page
 */
function standing({ server, signal }) {
  const element = h("p", { class: "lede" });
  /** @type {(href: string, words: string) => Element} */
  const link = (href, words) => h("a", { href }, words);
  function draw() {
    const { id, registered } = server.player;
    const ways = [link("/register", "Register"), " or ", link("/login", "sign in"), "."];
    if (registered)
      fill(element, "Your password and signing out are under ", link("/account", "Account"), ".");
    else if (id) fill(element, "You play as ", link("/account", "a guest"), ". ", ...ways);
    else fill(element, "No account is needed. ", ...ways);
  }
  server.on("player", draw, signal);
  draw();
  return element;
}

/** @param {Page} page */
function nameForm({ server, signal }) {
  const field = { id: "name", label: "Your name", verb: "Save", value: server.player.name };
  const form = textForm(field, async (text) => {
    await server.rename(text);
    const { registered } = server.player;
    return registered
      ? "Saved. Sign in with this name from now on."
      : "Saved. Your next game will use it.";
  });
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const follow = (/** @type {Player} */ { name }) => {
    // What the user is typing here outranks a change from elsewhere.
    if (input.value.trim() === input.defaultValue) input.value = name;
    input.defaultValue = name;
  };
  server.on("player", follow, signal);
  return form;
}

/** @param {Page} page */
function schemeChoice({ signal }) {
  const scheme = choice("scheme", "Colours", (name) => {
    remember("scheme", name);
    applyScheme();
  });
  const show = () => scheme.show(SCHEMES, recall("scheme") ?? "system");
  onChange("scheme", show, signal);
  show();
  return scheme.element;
}

/**
 * The server keeps this one, so it holds on every device. Neither option is chosen until it has said.
 * @param {Page} page
 */
function challengeChoice(page) {
  const { server, signal } = page;
  let changes = 0;
  const accepted = choice("challenges", "Challenges from other players", (name) => {
    changes += 1;
    server
      .ask("set_challenges", { accept: name === "on" })
      .catch(complain)
      .then(read)
      .catch(complain);
  });

  async function read() {
    const before = changes;
    const challenges = !server.player.id || (await server.ask("profile", {}, signal)).challenges;
    if (before === changes) accepted.show(SWITCH, challenges ? "on" : "off");
  }

  accepted.show(SWITCH, []);
  poll(page, CHALLENGES_REFRESH_MS, read);
  read().catch(complain);
  return accepted.element;
}

/** @param {Page} page */
function soundChoice({ signal }) {
  const sound = choice("sound", "Sound", (name) => {
    remember("sound", name);
    chime("turn");
  });
  const show = () => sound.show(SWITCH, isSoundOn() ? "on" : "off");
  onChange("sound", show, signal);
  show();
  return sound.element;
}

/** @param {Page} page */
function notificationChoice({ signal }) {
  const allowed = choice("notifications", "Notifications", async (name) => {
    if (name === "on") await allowNotifications();
    else remember("notifications", "off");
    show();
  });
  const obstacle = h("p", { class: "small", role: "status" });
  const impossible = h("div", { class: "field" }, h("span", { class: "label" }, "Notifications"));
  impossible.append(obstacle);

  function show() {
    const state = notificationState();
    allowed.show(SWITCH, state === "on" ? "on" : "off");
    allowed.element.hidden = state in OBSTACLES;
    impossible.hidden = !allowed.element.hidden;
    write(obstacle, OBSTACLES[state] ?? "");
  }
  onChange("notifications", show, signal);
  // The permission may have been changed in the browser's own settings.
  addEventListener("focus", show, { signal });
  show();
  return h("div", {}, allowed.element, impossible);
}
