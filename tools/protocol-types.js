/** Reads the protocol's JSON Schema on standard input, and prints it as TypeScript types. */

import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const BANNER =
  "// Generated from noughts.protocol by `make protocol`, for `tsc`. Do not edit. Never served.";

/**
 * Adapts one node of the schema to the library.
 * @param {string} _key
 * @param {any} node
 */
function adapt(_key, node) {
  // The library knows tuples only by their older spelling.
  if (node?.prefixItems) {
    const { prefixItems, ...rest } = node;
    return { ...rest, items: prefixItems };
  }
  // A list with limits on its length would become a union of tuples.
  if (node?.type === "array") return { type: "array", items: node.items };
  // A plain `string` would absorb the known values beside it, and editors could not offer them.
  if (node?.anyOf?.some((/** @type {any} */ option) => option.enum)) {
    const open = (/** @type {any} */ option) =>
      option.type === "string" && !option.enum ? { tsType: "(string & {})" } : option;
    return { ...node, anyOf: node.anyOf.map(open) };
  }
  return node;
}

const { $defs } = JSON.parse(await text(process.stdin), adapt);
// The library writes the types that it can reach from the root.
const roots = ["Commands", "Replies", "ErrorReply", "Events"];
const root = { $defs, anyOf: roots.map((name) => ({ $ref: `#/$defs/${name}` })) };
const types = await compile(root, "Protocol", {
  bannerComment: BANNER,
  additionalProperties: false,
  style: { printWidth: 100, bracketSpacing: true },
});
// Without exports the types are global, so that JSDoc comments need no imports.
process.stdout.write(types.replace(/^export /gm, ""));
