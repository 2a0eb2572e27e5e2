import { Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { emptyBoard, place } from '../rules.mjs';

// ply counts every move made in the room; seat ply % 2 moves next.
const State = schema({ board: t.array('uint8'), result: t.uint8(), ply: t.uint32() }, 'State');

export class TicTacToe extends Room {
  // Patches are sent by hand. A rate of null would swap the patch timer for a 60 Hz clock
  // timer in every room, so the longest possible interval is the cheaper way to turn it off.
  patchRate = 2 ** 31 - 1;
  state = new State({ board: emptyBoard(), result: 0, ply: 0 });
  seats = [];

  onCreate() {
    this.broadcastPatch(); // Flushes the initial state, which the first move would otherwise resend.
    this.onMessage('move', (client, square) => {
      const seat = this.state.ply % 2;
      if (this.seats[seat] !== client.sessionId || !place(this.state, seat, square)) return;
      this.state.ply++;
      this.publish();
    });
  }

  /** Tells everyone in the room of the move just made. */
  publish() {
    this.broadcastPatch();
  }

  onJoin(client) {
    if (this.seats.length < 2) this.seats.push(client.sessionId); // Later arrivals watch.
  }

  onDrop(client) {
    this.allowReconnection(client, 30);
  }
}
