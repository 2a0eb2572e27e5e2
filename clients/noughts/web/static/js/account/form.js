/** Forms with a name or a password, as password managers and screen readers expect them. */

import { Refusal } from "../net/socket.js";
import { assign, h, write } from "../ui/dom.js";
import { explainWith } from "../ui/notices.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {ReturnType<typeof field> & {hide?: () => void}} Field */

const PASSWORD = { least: 8, most: 128 };

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 * @param {string} missing What to say if it is left empty.
 * @param {string} [about]
 * @param {Element} [beside]
 */
function field(label, input, missing, about, beside) {
  const advice = about && h("p", { class: "small", id: `${input.id}-about` }, about);
  const problem = h("p", { class: "problem", id: `${input.id}-problem`, role: "alert" });
  assign(input, {
    required: true,
    spellcheck: "false",
    autocapitalize: "none",
    autocorrect: "off",
    "aria-describedby": advice ? `${problem.id} ${advice.id}` : problem.id,
  });
  return {
    input,
    missing,
    element: h(
      "div",
      { class: "field" },
      h("label", { class: "label", for: input.id }, label),
      h("div", { class: "joined" }, input, beside),
      advice,
      problem,
    ),
    /** @param {string} text Empty if all is well. */
    refuse(text) {
      assign(input, { "aria-invalid": text !== "" });
      write(problem, text);
      if (text) input.focus();
    },
  };
}

/**
 * @param {string} value
 * @param {string} [about]
 */
export function nameField(value, about) {
  const attributes = { id: "username", name: "username", autocomplete: "username", maxlength: 500 };
  return field("Name", h("input", { ...attributes, type: "text", value }), "Enter a name.", about);
}

/**
 * Tells a password manager whose password a form is about.
 * @param {Player} player
 */
export function hiddenName({ name }) {
  const attributes = { name: "username", autocomplete: "username", value: name };
  return h("input", { ...attributes, type: "text", readonly: true, hidden: true });
}

/**
 * @param {string} label
 * @param {"current-password" | "new-password"} purpose
 */
export function passwordField(label, purpose) {
  const fresh = purpose === "new-password";
  const input = h("input", {
    id: purpose,
    name: purpose,
    type: "password",
    autocomplete: purpose,
    minlength: fresh && PASSWORD.least,
  });

  /** @param {boolean} shown */
  function reveal(shown) {
    input.type = shown ? "text" : "password";
    write(toggle, shown ? "Hide" : "Show");
    assign(toggle, { "aria-label": `${toggle.textContent} ${label.toLowerCase()}` });
  }

  const onclick = () => reveal(input.type === "password");
  const toggle = h("button", {
    type: "button",
    class: "button reveal",
    "data-steps": purpose,
    onclick,
  });
  reveal(false);
  const about = fresh ? `At least ${PASSWORD.least} characters.` : undefined;
  return { ...field(label, input, "Enter a password.", about, toggle), hide: () => reveal(false) };
}

/**
 * A form that ignores a second submit while the first is under way, or has succeeded.
 * @param {Connection} server
 * @param {object} options
 * @param {Field[]} options.fields
 * @param {string} options.verb
 * @param {string} [options.kind] The button's class.
 * @param {() => Promise<boolean>} options.submit Gives whether the view is being left.
 * @param {(refusal: Refusal) => Field | undefined} options.blame The field that a refusal is about.
 * @param {Child[]} extras
 */
export function accountForm(server, { fields, verb, kind = "primary", submit, blame }, ...extras) {
  const send = h("button", { class: `button large ${kind}` }, verb);
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (send.hasAttribute("aria-busy")) return;
    write(problem, "");
    for (const one of fields) one.refuse("");
    const faulty = fields.find(fault);
    if (faulty) return faulty.refuse(fault(faulty));
    // The command would wait for the connection, and take effect long after the press.
    if (!server.online) return write(problem, "You are not connected. Try again in a moment.");
    // A browser would save what a text field holds among its suggestions.
    for (const one of fields) one.hide?.();
    assign(send, { "aria-busy": true });
    const done = await submit().catch((error) => {
      const blamed = error instanceof Refusal && blame(error);
      explainWith(blamed ? blamed.refuse : (text) => write(problem, text))(error);
    });
    assign(send, { "aria-busy": done === true });
  }

  // Should the script ever fail, a POST keeps the password out of the address.
  const attributes = { class: "box credentials", method: "post", novalidate: true, onsubmit };
  const parts = fields.map(({ element }) => element);
  return h("form", attributes, ...extras, ...parts, h("div", {}, send, problem));
}

/**
 * What can be told to be wrong without asking the server, or "".
 * @param {Field} field
 */
function fault({ input: { value, autocomplete }, missing }) {
  if (!(autocomplete === "username" ? value.trim() : value)) return missing;
  const { length } = [...value];
  const { least, most } = PASSWORD;
  if (autocomplete !== "new-password" || (length >= least && length <= most)) return "";
  return `A password has ${least} to ${most} characters; this has ${length}.`;
}
