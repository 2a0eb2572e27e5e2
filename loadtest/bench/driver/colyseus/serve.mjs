import { Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';

globalThis.WebSocket ??= WebSocket; // Reconnection needs this global, which Node 20 lacks.

/** Serves a kind of room on loopback, and prints the port. @param {Function} room @param {number} port */
export async function serve(room, port) {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false });
  server.define('tic-tac-toe', room);
  await server.listen(port, '127.0.0.1');
  console.log(String(transport.server.address().port));
}
