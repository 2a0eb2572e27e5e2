// The workloads of classic games between friends, which every contender can play. Each takes a
// started contender, a way to make a game on it, and the options.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches, measure, percentiles, warmUp } from './measure.mjs';
import { playAtRate, playFlatOut, playMoves } from './play.mjs';

/** @typedef {import('./contender.mjs').Contender} Contender */
/** @typedef {{players: object[], watch: () => Promise<object>}} Game */

/** @param {Contender} server @param {Game[]} games @param {object[]} spectators @param {number} seconds */
async function throughput(server, games, spectators, seconds) {
  const latencies = [];
  const lastMove = games.map(() => 0);
  games.forEach(({ players }, i) => {
    playFlatOut(players, spectators, (ms) => (lastMove[i] = latencies.push(ms)));
  });
  await warmUp();
  const first = latencies.length;
  const load = await measure(server, sleep(seconds * 1000));
  const found = percentiles(latencies.slice(first));
  const isLive = (last) => last > first + found.count / 2;
  assert(lastMove.every(isLive), 'a game stalled');
  const count = found.count * (spectators.length || 1);
  return { per_cpu_s: count / load.cpu, ...found, count, ...load };
}

/** @type {Record<string, (server: Contender, newGame: (games?: number) => Promise<Game>, options: any) => Promise<object>>} */
export const workloads = {
  async friends(server, newGame, { games = 200, seconds }) {
    return throughput(server, await inBatches(games, () => newGame()), [], seconds);
  },

  async fanout(server, newGame, { spectators = 1000, seconds }) {
    const game = await newGame();
    return throughput(server, [game], await inBatches(spectators, game.watch), seconds);
  },

  async memory(server, newGame, { games = 1000 }) {
    await playMoves((await newGame()).players, 9); // Keeps lazily loaded code out of the growth.
    await warmUp();
    const before = server.memoryKiB().all;
    const seated = await inBatches(games, () => newGame());
    await warmUp();
    const after = server.memoryKiB().all;
    await Promise.all(seated.map(({ players }) => playMoves(players, 2))); // All still connected.
    return { kib_per_connection: (after - before) / (2 * games) };
  },

  // The rates share one server, since seating the games takes longer than measuring a rate.
  async steady(server, newGame, { games = 5000, rates = [5000], seconds }) {
    server.freeHelpers();
    const seated = await inBatches(games, () => newGame());
    // Games at every stage, as in life, so that they do not all end in the same second.
    await Promise.all(seated.map(({ players }, i) => playMoves(players, 1 + (i % 9))));
    await warmUp();
    const steps = [];
    for (const rate of rates) {
      globalThis.gc?.();
      await sleep(500);
      const playing = playAtRate(seated, rate, rate * seconds);
      const load = await measure(server, playing);
      steps.push({ rate, ...percentiles(await playing), ...load });
    }
    return { steps };
  },

  // Noughts only. Pairs of new guests each play a few games and leave, until `games` are stored.
  async history(server, newGame, { games = 100_000, each = 20, seconds }) {
    const empty = await server.redisBytes();
    const rss_mib = [];
    for (let tenth = 0; tenth < 10; tenth++) {
      let pairs = games / 10 / each;
      await Promise.all(
        Array.from({ length: Math.min(100, pairs) }, async () => {
          while (pairs-- > 0) {
            const { players } = await newGame(each);
            await playMoves(players, 9 * each);
            for (const player of players) player.drop();
          }
        }),
      );
      rss_mib.push(server.memoryKiB().servers / 1024);
    }
    const bytes_per_game = ((await server.redisBytes()) - empty) / games;
    return { rss_mib, bytes_per_game, ...(await this.friends(server, newGame, { seconds })) };
  },

  // Interrupts a game after four moves and tries to finish it. A dropped connection is the control.
  async crash(server, newGame) {
    const continuesAfter = async (interrupt) => {
      const { players } = await newGame();
      await playMoves(players, 4);
      await interrupt(players);
      await sleep(500);
      try {
        const back = await Promise.all(players.map((player) => player.rejoin()));
        if (back[0].state().ply !== 4) return false;
        await playMoves(back, 5);
        return true;
      } catch {
        return false;
      }
    };
    assert(await continuesAfter((players) => players.map((player) => player.drop())));
    return { continued: await continuesAfter(() => server.crash()) };
  },
};
