/** `/account`, with `/account/password` and `/account/delete`. One form to a page suits password managers. */

import { belongings } from "../account/belongings.js";
import { accountForm, hiddenName, passwordField } from "../account/form.js";
import { restart } from "../account/restart.js";
import { signOut } from "../account/switching.js";
import { dropIdentity, keptGuests, savedToken, switchIdentity } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { h, write } from "../ui/dom.js";
import { nameInWords, playerName } from "../ui/names.js";
import { setTitle, toast } from "../ui/notices.js";
import { askFirst } from "../ui/question.js";

/** @import { Page, View } from "../router.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {View} */
export async function account(page) {
  const { server, subject, signal, go } = page;
  const { id, registered } = server.player;
  if (!id) return "/login";
  if (subject.toLowerCase() === "delete") return deletion(page);
  if (subject.toLowerCase() === "password") return registered ? newPassword(page) : "/register";
  if (subject) return "/account";
  server.on("player", () => go("/account", true), signal);
  setTitle("Account");
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Account"),
    h("p", { class: "lede versus" }, "You are ", playerName(server.player, "/player")),
    ...(registered ? forAccount(page) : forGuest(page)),
    otherDevices(page),
    section(
      registered ? "Delete the account" : "Delete this guest",
      "Your name, ratings and profile go for good.",
      h("a", { class: "button danger", href: "/account/delete" }, "Delete…"),
    ),
  );
}

/** @type {(title: string, about: Child, ...controls: Child[]) => Element} */
const section = (title, about, ...controls) =>
  h(
    "section",
    { class: "box" },
    h("h2", {}, title),
    h("p", { class: "small" }, about),
    h("div", { class: "choices" }, ...controls),
  );

/** @param {Page} page */
function forAccount(page) {
  const [guest] = keptGuests();
  const after = guest ? ` This browser then goes back to ${guest.name}.` : "";
  return [
    section(
      "Signed in",
      `On a computer that others use, sign out before you leave.${after}`,
      button(["Sign out"], () => signOut(page), "primary"),
      h("a", { class: "button", href: "/account/password" }, "Change password"),
    ),
  ];
}

/** @param {Page} page */
function forGuest({ server }) {
  const ways = keptGuests().map(({ token, name }) =>
    button([h("span", {}, `Go back to ${name}`)], () => {
      switchIdentity(token, { registered: false }, nameInWords(server.player));
      server.stop();
      restart("/player");
    }),
  );
  return [
    section(
      "You are a guest",
      "If this browser is cleared, your ratings and games are lost. Register to keep them.",
      h("a", { class: "button primary", href: "/register" }, "Register"),
      h("a", { class: "button", href: "/login" }, "Sign in"),
    ),
    ways.length > 0 && section("Earlier guests", "This browser has kept them for you.", ...ways),
  ];
}

/** @param {Page} page */
function otherDevices({ server, signal }) {
  const answer = h("p", { class: "small", role: "status" });
  const end = button(["Sign other devices out"], async () => {
    write(answer, "");
    await server.ask("sign_out_others", {}, signal);
    write(answer, "Only this browser is signed in now.");
  });
  return section("Other devices", "For when you stayed signed in somewhere else.", end, answer);
}

/** @param {Page} page */
function newPassword({ server, go }) {
  const old = passwordField("Current password", "current-password");
  const fresh = passwordField("New password", "new-password");

  async function submit() {
    await server.ask("change_password", { password: old.input.value, new: fresh.input.value });
    toast("Your password is changed, and your other devices are signed out.");
    go("/account", true);
    return true;
  }

  const form = accountForm(
    server,
    {
      fields: [old, fresh],
      verb: "Change password",
      submit,
      blame: ({ code }) => ({ bad_password: old, bad_message: fresh })[code],
    },
    hiddenName(server.player),
  );
  return sheet("Change password", "This signs your other devices out.", form);
}

/** @param {Page} page */
async function deletion(page) {
  const { server, signal } = page;
  const { player } = server;
  const owned = await belongings(page);
  const password = player.registered ? passwordField("Password", "current-password") : undefined;
  const name = nameInWords(player);

  async function submit() {
    const text = `${owned && `${name} has ${owned}. `}This cannot be undone.`;
    const question = { title: `Delete ${name} for good?`, text, yes: "Yes, delete", no: "Keep it" };
    if (!(await askFirst({ ...question, danger: true, signal }))) return false;
    const token = savedToken();
    await server.ask("delete_account", { password: password?.input.value });
    server.stop();
    dropIdentity(token);
    restart("/", `${name} has been deleted.`);
    return true;
  }

  const form = accountForm(
    server,
    {
      fields: password ? [password] : [],
      verb: player.registered ? "Delete my account" : "Delete this guest",
      kind: "danger",
      submit,
      blame: ({ code }) => (code === "bad_password" ? password : undefined),
    },
    password && hiddenName(player),
    h(
      "p",
      { class: "small" },
      "Unfinished games end. Your opponents keep theirs, against “Deleted player”. ",
      "You can first download your games from ",
      h("a", { href: "/player" }, "your profile"),
      ".",
    ),
  );
  const title = player.registered ? "Delete the account" : "Delete this guest";
  return sheet(title, `The name, ratings and profile of ${name} go for good.`, form);
}

/** @type {(title: string, lede: string, form: Element) => Element} */
function sheet(title, lede, form) {
  setTitle(title);
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, title),
    h("p", { class: "lede" }, lede),
    form,
    h("a", { class: "more", href: "/account" }, "Back to your account"),
  );
}
