/** A page of a tournament's results, each of which opens its replay. */

import { h } from "../ui/dom.js";
import { keyedList } from "../ui/keyed.js";
import { playerName } from "../ui/names.js";
import { score } from "./words.js";

/** @type {Partial<Record<string, string>>} */
const REMARKS = { forfeit: "Forfeit", bye: "Bye", void: "Not counted" };

export function resultList() {
  const element = h("ul", { class: "ledger results", id: "results" });
  const list = keyedList(element, row);

  /** @param {{name: string, result: TournamentGame}} item */
  function row({ result: { game, round, players, points, winner, result } }) {
    const [first, second] = [0, 1].map((seat) => {
      const kind = seat === winner ? "seated won" : "seated";
      return h("span", { class: kind }, players[seat] && playerName(players[seat]));
    });
    const about = [round > 0 && `Round ${round}`, REMARKS[result], game && "Replay"];
    const parts = [
      first,
      " ",
      h("b", {}, points.map(score).join(" – ")),
      " ",
      second,
      " ",
      h("span", { class: "small" }, about.filter(Boolean).join(" · ")),
    ];
    return h("li", {}, h(game ? "a" : "div", { href: game && `/replay/${game}` }, ...parts));
  }

  return {
    element,
    /** @param {Replies["tournament_games"]} reply */
    show({ games, page }) {
      list(games.map((result, n) => ({ name: result.game ?? `${page}:${n}`, result })));
    },
  };
}
