// node server.mjs PORT REDIS_SOCKET: Colyseus that sends a move only once Redis has stored it.
// It does the least that this takes: one SET, with no check of revisions and no restoring of rooms.
import Redis from 'ioredis';
import { TicTacToe } from '../colyseus/room.mjs';
import { serve } from '../colyseus/serve.mjs';

const [port, path] = process.argv.slice(2);
// With pipelining, the moves of many rooms share one write and one sync, as they do in Noughts.
const redis = new Redis({ path, enableAutoPipelining: true, lazyConnect: true });

class StoredTicTacToe extends TicTacToe {
  async publish() {
    const { board, result, ply } = this.state;
    await redis.set(`room:${this.roomId}`, JSON.stringify([board.toArray(), result, ply, this.seats]));
    super.publish();
  }
}

await redis.connect();
await serve(StoredTicTacToe, Number(port));
