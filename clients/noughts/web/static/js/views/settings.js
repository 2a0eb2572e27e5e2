/** `/settings`: your name, the colours, and carrying your identity to another device. */

import { redeem } from "../net/socket.js";
import { recall, remember } from "../saved.js";
import { button, choice, textForm } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { setTitle } from "../ui/notices.js";

/** @import { View } from "../router.js" */

const SCHEMES = [
  { name: "system", title: "Automatic" },
  { name: "light", title: "Light" },
  { name: "dark", title: "Dark" },
];

/** @type {View} */
export async function settings({ server }) {
  const nameField = { id: "name", label: "Your name", verb: "Save", value: server.player.name };
  const name = textForm(nameField, async (text) => {
    await server.rename(text);
    return "Saved. Your next game will use it.";
  });

  const scheme = choice("scheme", "Colours", (name) => {
    remember("scheme", name);
    document.documentElement.dataset.scheme = name;
  });
  scheme.show(SCHEMES, recall("scheme") ?? "system");

  const issued = h("div", { class: "issued", role: "status" });
  const issue = button(["Get a code"], async () => {
    const { code, seconds } = await server.ask("transfer");
    const life =
      seconds < 120
        ? plural(Math.round(seconds), "second")
        : plural(Math.floor(seconds / 60), "minute");
    fill(
      issued,
      h("code", { id: "transfer" }, code),
      h("span", { class: "small" }, `Works once, for ${life}`),
    );
  });

  const codeField = { id: "code", label: "Code from your other device", verb: "Sign in" };
  const signIn = textForm(codeField, async (code) => {
    remember("token", (await redeem(code)).token);
    location.assign("/player");
    return "Signing in…";
  });

  setTitle("Settings");
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Settings"),
    h("p", { class: "lede" }, "There is no account. This browser remembers who you are."),
    h("div", { class: "box" }, name, scheme.element),
    h(
      "section",
      { class: "box" },
      h("h2", {}, "Play on another device"),
      h(
        "p",
        { class: "small" },
        "Enter a code there to bring your name, ratings and games along. Keep it to yourself.",
      ),
      h("div", { class: "joined" }, issue, issued),
    ),
    h(
      "section",
      { class: "box" },
      h("h2", {}, "Sign in here"),
      h("p", { class: "small" }, "This replaces the player that this browser has now."),
      signIn,
    ),
  );
}
