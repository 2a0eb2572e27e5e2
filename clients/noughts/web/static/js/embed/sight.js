/** Hanging up while nobody can see the frame. */

/** @import { Link } from "./link.js" */

const GRACE_MS = 30_000;

/**
 * Each embed takes one of the connections that an address may have, and a whole class shares one
 * address. So a frame gives its own back while it is scrolled away or in a hidden tab.
 * @param {Link} link
 * @param {AbortSignal} signal Ends this, and leaves the link as it is.
 */
export function connectWhileInSight(link, signal) {
  let inView = true;
  let leaving = 0;

  function update() {
    clearTimeout(leaving);
    if (signal.aborted) return;
    if (inView && !document.hidden) link.open();
    else leaving = setTimeout(() => link.close(), GRACE_MS);
  }

  const observer = new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    update();
  });
  observer.observe(document.documentElement);
  document.addEventListener("visibilitychange", update);
  link.open();
}
