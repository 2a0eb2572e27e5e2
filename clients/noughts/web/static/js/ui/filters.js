/** The filters of a list, which live in its address. */

import { Refusal } from "../net/socket.js";
import { menu } from "./controls.js";

/** @import { Catalog } from "../net/catalog.js" */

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
 * A menu of "All games" and each variant, set by `?variant=`. `variant` is undefined for all.
 * @param {Catalog} catalog
 * @param {URLSearchParams} query
 * @param {(name: string) => void} changed Given "" for all.
 */
export function variantFilter(catalog, query, changed) {
  const typed = query.get("variant");
  const variant = typed ? namedVariant(catalog, typed) : undefined;
  const { element, show } = menu("variant", "Game", changed);
  show([{ name: "", title: "All games" }, ...catalog.variants], variant?.name ?? "");
  return { element, variant };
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
