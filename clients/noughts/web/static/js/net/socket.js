/** One WebSocket's life: opening it, and noticing when it has silently died. */

import { withPrefix } from "../prefix.js";
import { startPulse } from "./pulse.js";

/** A command that was not carried out. `message` is a sentence for a person. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, game?: string | null}} error */
  constructor({ code, message, game }) {
    super(message);
    this.code = code;
    this.game = game ?? null;
  }
}

/**
 * Opens a socket that sends `first`, with the id 0. `closed` is called once, however it ends.
 * @param {{type: string} & Record<string, unknown>} first
 * @param {(message: any) => void} received
 * @param {(silent: boolean) => void} closed
 * @param {string} [path]
 */
export function openSocket(first, received, closed, path = "/ws") {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(
    `${scheme}://${location.host}${withPrefix(path)}`,
    "noughts.v1.json",
  );
  const pulse = startPulse(
    () => send({ type: "ping", id: -1 }),
    () => close(true),
  );

  /** @param {object} message */
  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  // A dead link never finishes the closing handshake, so this does not wait for one.
  function close(silent = false) {
    if (!socket.onclose) return;
    pulse.stop();
    socket.onclose = socket.onmessage = null;
    socket.close();
    closed(silent);
  }

  socket.onopen = () => send({ ...first, id: 0 });
  socket.onclose = () => close();
  socket.onmessage = ({ data }) => {
    pulse.heard();
    const message = read(data);
    if (message) received(message);
    else console.warn("Skipped a frame that is not a message.");
  };
  return { send, close, setAlert: pulse.setAlert };
}

/**
 * The message in a frame, or null if it holds none.
 * @param {string} data
 */
function read(data) {
  try {
    const message = JSON.parse(data);
    return typeof message?.type === "string" ? message : null;
  } catch {
    return null;
  }
}

/**
 * Signs in on a socket of its own, so that a wrong code or password costs nothing.
 * @param {{code: string} | {name: string, password: string}} proof
 * @returns {Promise<Replies["hello"]>}
 */
export function redeem(proof) {
  return new Promise((resolve, reject) => {
    const socket = openSocket(
      { type: "hello", ...proof },
      (reply) => {
        if (reply.type === "ok") resolve(reply);
        else if (reply.type === "error") reject(new Refusal(reply));
        else return;
        socket.close();
      },
      () => reject(new Refusal({ code: "offline", message: "The server cannot be reached." })),
    );
  });
}
