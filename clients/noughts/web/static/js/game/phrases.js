/** The fixed phrases that two players can send each other. */

import { recall, remember } from "../saved.js";
import { button } from "../ui/controls.js";
import { assign, fill, h, write } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, explainWith } from "../ui/notices.js";
import { who } from "./words.js";

/** @import { Page } from "../router.js" */
/** @import { Live } from "./situation.js" */
/** @import { Table } from "./table.js" */

const TOO_MANY = "That is too many at once. Wait a few seconds.";
/** The gap between the list and its button. */
const GAP_PX = 6;

const isMuted = () => recall("phrases") === "off";

/**
 * @param {Page} page
 * @param {Table} table
 */
export function phrases({ server, catalog, signal }, table) {
  /** @type {Live | null} */
  let telling = null;

  /** @param {string} phrase */
  async function say(phrase) {
    // It would be sent on reconnecting, when it may no longer fit.
    if (!server.online) return write(answer, "You are not connected, so that was not sent.");
    try {
      await server.ask("say", { game: telling?.game.game, phrase }, signal);
      if (list.matches(":popover-open")) list.hidePopover();
    } catch (error) {
      const limited = /** @type {{code?: string}} */ (error).code === "rate_limited";
      explainWith((text) => write(answer, limited ? TOO_MANY : text))(error);
    }
  }

  function drawMute() {
    mute.checked = isMuted();
    fill(opener, icon(mute.checked ? "muted" : "speech"));
    assign(opener, { title: mute.checked ? "Say something (muted)" : "Say something" });
  }

  // A popover is placed against the window, so the styles need to know where its button is.
  function place() {
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.setProperty("--top", `${bottom + GAP_PX}px`);
    list.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
    write(answer, "");
    drawMute();
  }

  const mute = h("input", {
    type: "checkbox",
    onchange() {
      remember("phrases", mute.checked ? "off" : "on");
      drawMute();
    },
  });
  const answer = h("p", { role: "status" });
  const choices = catalog.phrases.map(({ name, text }) => button([text], () => say(name)));
  const list = h(
    "div",
    { class: "phrases", id: "phrases", popover: "auto", onbeforetoggle: place },
    h("div", { role: "group", "aria-label": "Phrases" }, ...choices),
    h("label", {}, mute, "Mute my opponents"),
    answer,
  );
  const opener = h("button", {
    type: "button",
    class: "button small say",
    popovertarget: list.id,
    "aria-label": "Say something",
  });
  drawMute();

  server.on(
    "said",
    ({ game, seat, text }) => {
      if (game !== telling?.game.game || (seat !== telling.me && isMuted())) return;
      table.say(seat, text);
      announce(`${who(telling, seat)} said: ${text}`);
    },
    signal,
  );
  return {
    parts: [opener, list],
    /** @param {Live} next */
    show(next) {
      telling = next;
      const { seats, status } = next.game;
      const listens = seats.every((seat) => seat && seat.kind !== "engine");
      opener.hidden = !listens || status === "waiting" || !choices.length;
    },
  };
}
