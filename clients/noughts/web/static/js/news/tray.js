/** The place at the top of every page that shows the first notice, and how many wait behind it. */

import { sitePath } from "../prefix.js";
import { button } from "../ui/controls.js";
import { assign, byId, fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withName } from "../ui/names.js";
import { dismissButton } from "../ui/notices.js";

/**
 * @typedef {object} Notice
 * @property {string} [key] Tells apart notices that have the same link and controls.
 * @property {string} [href]
 * @property {import("../ui/icons.js").IconName} [icon] Left out where the words need its room.
 * @property {string} title
 * @property {string} detail
 * @property {Player} [about] Whom the words may name.
 * @property {{label: string, run: () => unknown}[]} actions The first is the primary one.
 * @property {() => void} [shown] Called when it is in front, in a tab that is in sight.
 * @property {() => void} [dismiss]
 */

/** How long presses are ignored after a change, because they were aimed at what was there before. */
const SETTLE_MS = 500;

export class Tray {
  #slot = byId("news");
  /** @type {ReturnType<typeof card> | null} */
  #card = null;
  /** Whether the user has used the notice, and so expects it to go. */
  #used = false;
  #path = sitePath();
  #wide = mastheadGap.matches;
  #settling = 0;

  /** @param {() => void} released Called when a notice that was held in place may be replaced. */
  constructor(released) {
    const soon = () => setTimeout(released);
    assign(this.#slot, { onpointerleave: soon, onfocusout: soon });
    const use = (/** @type {MouseEvent} */ { target, ctrlKey, metaKey }) => {
      const control = target instanceof Element && target.closest("a, button");
      if (control && !ctrlKey && !metaKey) this.#used = true;
    };
    this.#slot.addEventListener("click", use, { capture: true });
  }

  /**
   * Under the pointer or the focus a notice keeps its place and its controls. If its cause has gone
   * meanwhile, it is greyed out.
   * @param {Notice[]} notices
   * @returns {boolean} Whether the first of them is now shown.
   */
  show(notices) {
    const [first] = notices;
    const moved = this.#path !== sitePath() || this.#wide !== mastheadGap.matches;
    this.#path = sitePath();
    this.#wide = mastheadGap.matches;
    const same = notices.find((notice) => shapeOf(notice) === this.#card?.shape);
    const held = this.#isHeld() && !this.#used && !moved;
    if (this.#card && (held || (same && same === first))) {
      this.#card.update(same, notices.length - (same ? 1 : 0));
      return same !== undefined && same === first;
    }
    const expected = this.#used || moved;
    if (first || this.#card) this.#replace(first, notices.length - 1);
    makeRoom(Boolean(first), expected);
    return Boolean(first);
  }

  #isHeld() {
    // On a touch screen `:hover` stays with whatever was last tapped.
    const pointed = matchMedia("(hover: hover)").matches && this.#slot.matches(":hover");
    return pointed || this.#slot.matches(":has(:focus-visible)");
  }

  /**
   * @param {Notice | undefined} notice
   * @param {number} more
   */
  #replace(notice, more) {
    if (this.#slot.contains(document.activeElement)) byId("view").focus({ preventScroll: true });
    this.#used = false;
    this.#card = notice ? card(notice) : null;
    this.#card?.update(notice, more);
    fill(this.#slot, this.#card?.element).classList.add("settling");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#slot.classList.remove("settling"), SETTLE_MS);
  }
}

/**
 * Notices of the same shape have the same controls, so only their words need to change.
 * @param {Notice} notice
 */
function shapeOf({ key, href, actions }) {
  return [key, href, ...actions.map(({ label }) => label)].join();
}

/** @param {Notice} notice */
function card(notice) {
  let current = notice;
  const [symbol, title, detail] = [h("span", { class: "symbol" }), h("strong"), h("small")];
  const words = h("span", { class: "words" }, title, " ", detail);
  const more = h("span", { class: "behind" });
  const buttons = notice.actions.map(({ label }, n) =>
    button([label], () => current.actions[n].run(), n ? "" : "primary"),
  );
  const element = h(
    "div",
    { class: "notice news" },
    h(notice.href ? "a" : "p", { class: "story", href: notice.href }, symbol, words),
    more,
    ...buttons,
    notice.dismiss && dismissButton(() => current.dismiss?.()),
  );

  /**
   * @param {Notice | undefined} next Undefined if the notice no longer holds.
   * @param {number} behind
   */
  function update(next, behind) {
    current = next ?? current;
    fill(symbol, current.icon && icon(current.icon));
    say(title, current.title, current.about);
    say(detail, next ? current.detail : "No longer", current.about);
    write(more, behind > 0 ? `+${behind}` : "");
    element.classList.toggle("outdated", !next);
    for (const control of buttons) assign(control, { "aria-disabled": !next });
  }
  return { element, update, shape: shapeOf(notice) };
}

/**
 * Words that have not changed are left alone, or a screen reader would read them again.
 * @param {Element} line
 * @param {string} words
 * @param {Player} [player]
 */
function say(line, words, player) {
  if (line.textContent !== words) fill(line, withName(words, player));
}

/** Matches while the masthead has a gap for a notice. Keep in step with notices.css. */
export const mastheadGap = matchMedia("(width >= 1100px)");

/**
 * On a narrow screen a notice gets a strip above the masthead. The page is scrolled by the strip's
 * height as it comes, so that nothing moves, and the strip stays until it can go as unnoticed.
 * @param {boolean} needed
 * @param {boolean} expected Whether the user has just done something that may move the page.
 */
function makeRoom(needed, expected) {
  const [{ classList }, main] = [document.body, byId("view")];
  if (needed === classList.contains("with-news")) return;
  const strip = Number.parseFloat(getComputedStyle(document.body).paddingTop);
  if (!needed && !expected && scrollY < strip) return;
  const top = main.getBoundingClientRect().top;
  classList.toggle("with-news", needed);
  if (main.querySelector("h1")) scrollBy(0, main.getBoundingClientRect().top - top);
}

/**
 * Opens an address as a link to it would.
 * @param {string} href
 */
export function follow(href) {
  const link = document.body.appendChild(h("a", { href, hidden: true }));
  link.click();
  link.remove();
}
