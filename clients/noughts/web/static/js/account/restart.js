/** Loading the page again as another player, so that nothing of the last stays in memory. */

import { forgetHistory } from "../history.js";
import { SITE, scoped, sitePath } from "../prefix.js";
import { toast } from "../ui/notices.js";

const KEY = scoped("farewell");
const ACCOUNT_VIEWS = /^\/(login|register|account)(\/|$)/i;

let origin = "/";

/**
 * @param {string} [path] Where to start, if not here.
 * @param {string} [words] Shown once the page has loaded.
 */
export function restart(path, words) {
  forgetHistory();
  try {
    if (words) sessionStorage.setItem(KEY, words);
  } catch {
    // Without storage the page says nothing, and its masthead shows the change.
  }
  // A form that was opened for one player, such as the one that deletes, is not for the next.
  const start = path ?? (/^\/account\/./i.test(sitePath()) ? "/" : "");
  if (start) location.replace(`${SITE}${start}`);
  else location.reload();
}

/** Shows the words that the page before this one left. */
export function finishRestart() {
  try {
    const words = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (words) toast(words);
  } catch {
    // Storage is blocked, so there are none.
  }
}

/** Call when the address changes. */
export function noteOrigin() {
  if (!ACCOUNT_VIEWS.test(sitePath())) origin = `${sitePath()}${location.search}`;
}

/** The page from which the user came to sign in or to register. */
export function originPath() {
  return origin;
}
