/** `/login` signs in to an account, and `/register` makes one of this browser's guest. */

import { accountForm, nameField, passwordField } from "../account/form.js";
import { originPath } from "../account/restart.js";
import { signInFrom } from "../account/switching.js";
import { h } from "../ui/dom.js";
import { profileAddress } from "../ui/names.js";
import { setTitle, toast } from "../ui/notices.js";

/** @import { Field } from "../account/form.js" */
/** @import { Refusal } from "../net/socket.js" */
/** @import { View } from "../router.js" */

/** @type {View} */
export async function login(page) {
  const { server } = page;
  if (server.player.registered) return "/account";
  const [name, password] = [nameField(""), passwordField("Password", "current-password")];
  const signIn = signInFrom(page, "This browser goes back to the guest when you sign out.");

  function submit() {
    const path = originPath() === profileAddress(server.player) ? "/player" : originPath();
    return signIn({ name: name.input.value, password: password.input.value }, path);
  }

  setTitle("Sign in");
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Sign in"),
    h("p", { class: "lede" }, "No account? ", link("/register", "Register"), ", or just play."),
    accountForm(server, {
      fields: [name, password],
      verb: "Sign in",
      submit,
      blame: blaming(name, password),
    }),
    h("p", { class: "small" }, "Forgot your password? Ask whoever runs this site to reset it."),
    h(
      "p",
      { class: "small" },
      "A code from another device goes in ",
      link("/settings", "Settings"),
      ".",
    ),
  );
}

/** @type {View} */
export async function register(page) {
  const { server, signal, go } = page;
  if (server.player.registered) return "/account";
  const name = nameField(server.player.name, "Everyone sees it, and you sign in with it.");
  const password = passwordField("Password", "new-password");

  async function submit() {
    await server.register(name.input.value, password.input.value);
    toast(`You are registered as ${server.player.name}.`);
    return true;
  }

  // This also follows a registration in another tab.
  server.on("player", ({ registered }) => registered && go(originPath(), true), signal);
  setTitle("Register");
  const keeps = server.player.id ? "You keep your ratings and games. " : "";
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Register"),
    h("p", { class: "lede" }, `${keeps}The name becomes yours alone, on any device.`),
    accountForm(server, {
      fields: [name, password],
      verb: "Register",
      submit,
      blame: blaming(name, password),
    }),
    h(
      "p",
      { class: "small" },
      "There is no e-mail. If you forget your password, whoever runs this site can reset it.",
    ),
    h("p", { class: "small" }, "Already registered? ", link("/login", "Sign in"), "."),
  );
}

/**
 * @param {Field} name
 * @param {Field} password
 */
function blaming(name, password) {
  return (/** @type {Refusal} */ { code, message }) => {
    if (code === "bad_message") return /password/i.test(message) ? password : name;
    return { name_taken: name, bad_password: password }[code];
  };
}

/** @type {(href: string, words: string) => Element} */
const link = (href, words) => h("a", { href }, words);
