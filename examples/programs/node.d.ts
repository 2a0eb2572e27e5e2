// The little of Node.js that the example uses, for the type check.

declare module "node:readline" {
  export function createInterface(options: { input: unknown }): AsyncIterable<string>;
}

declare const process: { stdin: unknown };
