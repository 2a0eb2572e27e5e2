/** The `<iframe>` that shows a game, TV or a tournament in another site. */

import { assign, h } from "./dom.js";
import { copyField, siteAddress } from "./share.js";

/** @import { Page } from "../router.js" */

const LAYOUT = 'width="400" height="520" style="border:0;max-width:100%" loading="lazy"';

/**
 * It is hidden until it is given something to show.
 * @param {Page} page
 * @param {"game" | "TV" | "tournament"} what
 */
export function embedCode({ catalog }, what) {
  const { element: field, input } = copyField("embed", "Code for another site", "Copy code");
  const element = h(
    "details",
    { class: "embedding", hidden: true },
    h("summary", {}, "Embed in another site"),
    field,
  );
  return {
    element,
    /** @param {string | false} path After `/embed`, already escaped. False for what is private. */
    show(path) {
      element.hidden = !path;
      const source = `${siteAddress(catalog)}/embed${path}`;
      const code = `<iframe src="${source}" title="Noughts ${what}" ${LAYOUT}></iframe>`;
      if (input.value !== code) assign(input, { value: path && code });
    },
  };
}
