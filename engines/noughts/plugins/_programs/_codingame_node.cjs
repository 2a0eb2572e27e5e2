// The functions that CodinGame gives an engine in JavaScript. Node.js loads this before the engine.

const { readSync } = require("node:fs");

/** @returns {string} The next line of standard input. The process ends if there is none. */
function readline() {
  const byte = Buffer.alloc(1);
  let line = "";
  while (readSync(0, byte) === 1) {
    if (byte[0] === 10) return line;
    line += String.fromCharCode(byte[0]);
  }
  process.exit(0);
}

Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
