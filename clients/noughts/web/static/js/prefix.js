/**
 * The path under which this site is served, such as `/games/noughts`.
 *
 * The rest of the client deals in paths within the site, such as `/game/ID`. `h` and `assign` add
 * the prefix to an `href`, and the router to an address. Anything else calls `withPrefix`.
 */

/** Empty, or a path with no slash at its end. The server writes it into the page. */
export const PREFIX = document.querySelector("meta[name=base-path]")?.getAttribute("content") ?? "";

/** The front page's URL, as this browser reaches it, with no slash at its end. */
export const SITE = `${location.origin}${PREFIX}`;

/**
 * What this site calls something that all the sites of a host share, such as storage.
 * @param {string} name
 */
export function scoped(name) {
  return `noughts${PREFIX && `${PREFIX}/`}.${name}`;
}

/**
 * What to give the browser for a path within the site. A whole URL is left as it is.
 * @param {string} address
 */
export function withPrefix(address) {
  return address.startsWith("/") ? `${PREFIX}${address}` : address;
}

/**
 * The path within the site that a URL names. The server also answers without the prefix.
 * @param {{pathname: string}} url
 */
export function sitePath({ pathname } = location) {
  return `${pathname}/`.startsWith(`${PREFIX}/`) ? pathname.slice(PREFIX.length) || "/" : pathname;
}

/**
 * Part of a path with its escapes undone, or as it is if one of them is broken.
 * @param {string} text
 */
export function decodePath(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
