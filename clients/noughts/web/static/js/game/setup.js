/** The controls for opponent, variant, level and side. Each change asks for another game. */

import { choice, menu } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { completeSetup } from "./practice.js";
import { sideName } from "./words.js";

/** @import { Catalog } from "../net/catalog.js" */
/** @import { Setup } from "./practice.js" */

const OPPONENTS = [
  { name: "engine", title: "Computer" },
  { name: "self", title: "2 players" },
];

/**
 * @param {Catalog} catalog
 * @param {(setup: Setup) => void} changed
 */
export function setupControls(catalog, changed) {
  /** @type {Setup} */
  let setup;
  const opponent = choice("opponent", "Opponent", (name) =>
    change({ opponent: name === "self" ? "self" : "engine", seat: undefined }),
  );
  const variant = menu("variant", "Game", (name) => {
    const stays = catalog.levels(name).some((level) => level.name === setup.engine);
    change({ variant: name, engine: stays ? setup.engine : undefined });
  });
  const level = menu("level", "Level", (engine) => change({ engine }));
  const side = choice("side", "You play", (seat) => change({ seat: Number(seat) }));

  /** @param {Partial<Setup>} difference */
  function change(difference) {
    show(completeSetup(catalog, { ...setup, ...difference }));
    changed(setup);
  }

  /** @param {Setup} next */
  function show(next) {
    setup = next;
    const levels = catalog.levels(setup.variant);
    const info = catalog.variant(setup.variant);
    opponent.show(OPPONENTS, setup.opponent);
    variant.show(catalog.variants, setup.variant);
    level.show(levels, setup.engine ?? "");
    level.describe(levels.find(({ name }) => name === setup.engine)?.description ?? "");
    side.show(
      [0, 1].map((seat) => ({ name: `${seat}`, title: sideName(info, seat) })),
      `${setup.seat}`,
    );
    level.element.hidden = side.element.hidden = setup.opponent === "self";
  }

  const fields = [opponent, variant, side, level].map((control) => control.element);
  const element = h("section", { class: "setup", "aria-label": "New game" }, ...fields);
  return { element, show };
}
