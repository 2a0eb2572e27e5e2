/** Buttons, choices and forms. */

import { assign, h, write } from "./dom.js";
import { icon } from "./icons.js";
import { keyedList } from "./keyed.js";
import { complain, explainWith } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{name: string, title: string}} Option */

/** A drop-down list is as wide as its longest option. */
const LONGEST_TITLE = 48;
/** Titles that begin alike mostly differ at the end. */
const KEPT_END = 14;

/**
 * A button that ignores clicks while disabled, while its last action is under way, or while
 * its view is being left.
 * @param {Child[]} content
 * @param {(event: MouseEvent) => unknown} action
 * @param {string} [kind] More classes: `primary`, `quiet`.
 */
export function button(content, action, kind = "") {
  async function onclick(/** @type {MouseEvent} */ event) {
    if (element.matches("[aria-busy], [aria-disabled], main[aria-busy] *")) return;
    assign(element, { "aria-busy": true });
    try {
      await action(event);
    } catch (error) {
      complain(error);
    } finally {
      assign(element, { "aria-busy": false });
    }
  }
  const element = h("button", { type: "button", class: `button ${kind}`, onclick }, ...content);
  return element;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  assign(element, { "aria-disabled": !enabled });
}

/**
 * A row of radio buttons, or with `many` of checkboxes.
 * @param {string} id
 * @param {string} label
 * @param {(name: string) => void} [changed]
 */
export function choice(id, label, changed, many = false) {
  const row = h("div", { class: many ? "chips" : "segments" });
  const element = h(
    "div",
    { class: "field", role: many ? "group" : "radiogroup", "aria-labelledby": `${id}-label` },
    h("span", { class: "label", id: `${id}-label` }, label),
    row,
  );
  const inputs = () => [...row.querySelectorAll("input")];
  const type = many ? "checkbox" : "radio";
  const segment = (/** @type {Option} */ { name, title }) => {
    const onchange = () => changed?.(name);
    const input = h("input", { type, name: id, id: `${id}-${name}`, value: name, onchange });
    return h("label", {}, input, h("span", {}, title));
  };
  const show = offering(row, segment, (chosen) => {
    for (const input of inputs()) input.checked = [chosen].flat().includes(input.value);
  });
  const values = () => inputs().flatMap((input) => (input.checked ? [input.value] : []));
  return { element, show, values };
}

/**
 * A drop-down list.
 * @param {string} id
 * @param {string} label
 * @param {(name: string) => void} changed
 */
export function menu(id, label, changed) {
  const select = h("select", { id, onchange: () => changed(select.value) });
  const about = h("p", { class: "about", id: `${id}-about` });
  const element = h(
    "div",
    { class: "field" },
    h("label", { class: "label", for: id }, label),
    h("div", { class: "menu" }, select),
  );
  const option = (/** @type {Option} */ { name, title }) => h("option", { value: name }, title);
  const show = offering(select, option, (name) => {
    if (select.value !== name) select.value = `${name}`;
  });
  /** Shows a line about the chosen option. */
  function describe(/** @type {string} */ text) {
    if (!about.parentNode) element.append(about);
    assign(select, { "aria-describedby": about.id });
    write(about, text);
  }
  return { element, show, describe };
}

/**
 * Makes a control's `show`, which takes its options and the name or names that are chosen.
 * @param {Element} parent
 * @param {(option: Option) => Element} build
 * @param {(chosen: string | string[]) => void} select
 */
function offering(parent, build, select) {
  const list = keyedList(parent, build);
  return (/** @type {Option[]} */ options, /** @type {string | string[]} */ chosen) => {
    list(readable(options));
    select(chosen);
  };
}

/**
 * Cuts long titles in the middle. Where two then read the same, the name leads.
 * @param {Option[]} options
 */
function readable(options) {
  /** @param {string} text */
  function cut(text) {
    const letters = [...text];
    if (letters.length <= LONGEST_TITLE) return text;
    return [
      ...letters.slice(0, LONGEST_TITLE - KEPT_END - 1),
      "…",
      ...letters.slice(-KEPT_END),
    ].join("");
  }
  const titles = options.map(({ title }) => cut(title));
  return options.map(({ name, title }, n) => {
    const alike = titles.indexOf(titles[n]) !== titles.lastIndexOf(titles[n]);
    return { name, title: alike ? cut(`${name}: ${title}`) : titles[n] };
  });
}

/**
 * One text field with its button, and a line for the answer or the refusal.
 * @param {{id: string, label: string, verb: string, value?: string}} field
 * @param {(text: string) => Promise<string | undefined>} submit
 */
export function textForm({ id, label, verb, value }, submit) {
  const answer = h("p", { class: "answer", id: `${id}-answer`, role: "status" });
  const input = h("input", {
    id,
    value,
    type: "text",
    required: true,
    maxlength: 500,
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": answer.id,
  });
  const show = (/** @type {string} */ text, invalid = true) => {
    assign(input, { "aria-invalid": invalid });
    write(answer, text);
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(input.value).then((text) => show(text ?? "", false), explainWith(show));
  };
  return h(
    "form",
    { class: "field", onsubmit },
    h("label", { class: "label", for: id }, label),
    h("div", { class: "joined" }, input, h("button", { class: "button" }, verb)),
    answer,
  );
}

/**
 * Links to the neighbouring pages of a list, if it has more than one.
 * @param {{page: number, pages: number}} list
 * @param {(page: number) => string} address
 */
export function pager({ page, pages }, address) {
  /** @type {(to: number, name: "previous" | "next", label: string) => Child} */
  const link = (to, name, label) =>
    to >= 1 && to <= pages
      ? h(
          "a",
          { class: "button", href: address(to), "aria-label": label, "data-steps": name },
          icon(name),
        )
      : h("span");
  if (pages <= 1 && page <= 1) return null;
  return h(
    "nav",
    { class: "pager", "aria-label": "Pages" },
    link(Math.min(page - 1, pages), "previous", "Previous page"),
    h("span", {}, page > pages ? `The list ends on page ${pages}` : `Page ${page} of ${pages}`),
    link(page + 1, "next", "Next page"),
  );
}
