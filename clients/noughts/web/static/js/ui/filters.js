/** The filters of a list, which live in its address. */

import { Refusal } from "../net/socket.js";
import { menu } from "./controls.js";

/** @import { Catalog } from "../net/catalog.js" */
/** @import { Page } from "../router.js" */
/** @import { Option } from "./controls.js" */

const LOOSELY = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** @param {URLSearchParams} query */
export function pageNumber(query) {
  return Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
}

/**
 * The variant or level with this name or title, whatever the case, spaces and accents.
 * @template {{name: string, title: string}} T
 * @param {T[]} options
 * @param {string} typed
 */
export function findNamed(options, typed) {
  const matches = (/** @type {string} */ text) => LOOSELY.compare(text, typed) === 0;
  return options.find(({ name }) => matches(name)) ?? options.find(({ title }) => matches(title));
}

/**
 * The variant that an address names, where the page is not found without it.
 * @param {Catalog} catalog
 * @param {string} typed
 */
export function namedVariant(catalog, typed) {
  const found = findNamed(catalog.variants, typed);
  if (found) return found;
  throw new Refusal({ code: "not_found", message: `This server has no game called “${typed}”.` });
}

/**
 * Has a menu list the catalogue's variants from now on. The chosen one stays in it if it leaves the
 * catalogue, because the page still shows its games.
 * @param {Pick<Page, "catalog" | "signal">} page
 * @param {ReturnType<typeof menu>} control
 * @param {string} chosen
 * @param {Option[]} first Options that come before the variants.
 */
export function listVariants({ catalog, signal }, control, chosen, ...first) {
  function draw() {
    const gone = chosen && !catalog.has(chosen) ? [catalog.variant(chosen)] : [];
    const kept = gone.map(({ name, title }) => ({ name, title: `${title} (removed)` }));
    control.show([...first, ...catalog.variants, ...kept], chosen);
  }
  draw();
  catalog.onChange(draw, signal);
}

/**
 * A menu of "All games" and each variant, set by `?variant=`. `variant` is undefined for all.
 * @param {Page} page
 * @param {(name: string) => void} changed Given "" for all.
 */
export function variantFilter(page, changed) {
  const typed = page.query.get("variant");
  const variant = typed ? namedVariant(page.catalog, typed) : undefined;
  const control = menu("variant", "Game", changed);
  listVariants(page, control, variant?.name ?? "", { name: "", title: "All games" });
  return { element: control.element, variant };
}

/**
 * An address with those of `filters` that are set.
 * @param {string} path
 * @param {Record<string, string | number | false | undefined>} filters
 */
export function filtered(path, filters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filters)) if (value) query.set(name, `${value}`);
  return query.size ? `${path}?${query}` : path;
}
