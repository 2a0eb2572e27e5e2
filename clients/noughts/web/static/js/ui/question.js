/** A question that must be answered before something is destroyed. */

import { h } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text What will be lost.
 * @property {string} yes Names the action, as in "Reset".
 * @property {string} [no]
 * @property {boolean} [danger] Draws `yes` in red.
 * @property {AbortSignal} [signal] Takes the question away, as when its view is left.
 */

/** @type {(() => void) | null} Answers the open question with no. */
let dismiss = null;

/**
 * Asks in a modal dialog. Escape, Back and a newer question all count as no. A click outside does
 * nothing, and `second-press.js` keeps the rest of a double click off the buttons.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function askFirst({ title, text, yes, no = "Cancel", danger = false, signal }) {
  dismiss?.();
  if (signal?.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const open = new AbortController();
    const refuse = () => answer(false);

    /** @param {boolean} agreed */
    function answer(agreed) {
      if (open.signal.aborted) return;
      open.abort();
      dismiss = null;
      // Closing, unlike removing, gives the focus back.
      dialog.close();
      dialog.remove();
      resolve(agreed);
    }

    const kind = `button ${danger ? "danger" : "primary"}`;
    const dialog = h(
      "dialog",
      {
        class: "question",
        role: "alertdialog",
        "aria-labelledby": "question-title",
        "aria-describedby": "question-text",
        onclose: refuse,
      },
      h("h2", { id: "question-title" }, title),
      h("p", { id: "question-text" }, text),
      h(
        "div",
        { class: "answers" },
        h("button", { type: "button", class: "button", autofocus: true, onclick: refuse }, no),
        h("button", { type: "button", class: kind, onclick: () => answer(true) }, yes),
      ),
    );
    dismiss = refuse;
    addEventListener("popstate", refuse, { signal: open.signal });
    signal?.addEventListener("abort", refuse, { signal: open.signal });
    document.body.appendChild(dialog).showModal();
  });
}
