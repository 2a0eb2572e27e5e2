// The games that only Noughts can play. Each workload starts the contender as it needs it.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches, measure, warmUp } from '../measure.mjs';
import { Challenger } from './challenger.mjs';
import { guests } from './connection.mjs';
import { ScriptedPlayer } from './player.mjs';
import { GOMOKU_WIN } from './scripts.mjs';
import { Seeker } from './seeker.mjs';

/** @typedef {import('../contender.mjs').Contender} Contender */
/** @typedef {import('./player.mjs').Player} Player */
/** @typedef {{games?: number, seconds: number}} Options */

const GAMES = 200;
// After 10 s a seek accepts any rating.
const LONGEST_SEEK_MS = 11_000;

/** @param {Player[]} players */
const movesOf = (players) => players.reduce((sum, player) => sum + player.moves, 0);

/**
 * Fails unless each of these players, who have had no new state for a while, is waiting for an
 * opponent of a near rating and gets one in time.
 * @param {Player[]} quiet
 */
async function checkNoneStalled(quiet) {
  const waits = quiet.map(async (player) => {
    const since = player instanceof Seeker ? player.seekingSince : null;
    assert(since !== null, 'a player stalled');
    while (player.seekingSince === since) {
      assert(performance.now() - since < LONGEST_SEEK_MS, 'a seek stalled');
      await sleep(50);
    }
  });
  await Promise.all(waits);
}

/**
 * Measures players who are already playing, after a warm-up.
 * @param {Contender} server @param {Player[]} players @param {number} seconds
 */
async function throughput(server, players, seconds) {
  await warmUp();
  const before = movesOf(players);
  const halfway = sleep(seconds * 500).then(() => players.map((player) => player.states));
  const load = await measure(server, sleep(seconds * 1000));
  const count = movesOf(players) - before;
  const states = await halfway;
  await checkNoneStalled(players.filter((player, i) => player.states === states[i]));
  assert(count > 0, 'no move was made');
  return { per_cpu_s: count / load.cpu, count, ...load };
}

/** @type {Record<string, (server: Contender, options: Options) => Promise<object>>} */
export const workloads = {
  async rated(server, { games = GAMES, seconds }) {
    await server.start();
    const connections = await guests(server, 2 * games);
    const everyone = new Set(connections.map(({ id }) => id));
    const players = connections.map((connection) => new Seeker(connection, everyone));
    for (const player of players) player.seek();
    return throughput(server, players, seconds);
  },

  // In one pool most games would stay on one server, since a server's seeks reach Redis in batches,
  // and the share would differ between contenders. So each pair has a player on either server and a
  // clock of its own, which is a pool of its own. With no one else to meet, it does not wait for
  // the rating window to widen.
  async 'two-servers'(server, { games = GAMES, seconds }) {
    await server.start(2, { NOUGHTS_WIDEN_TIME: '0.001' });
    const connections = await guests(server, 2 * games);
    const players = connections.map((connection, i) => {
      const elsewhere = connections[i % 2 ? i - 1 : i + 1];
      return new Seeker(connection, new Set([elsewhere.id]), { initial: 60 + Math.floor(i / 2), increment: 2 });
    });
    for (const player of players) player.seek();
    return throughput(server, players, seconds);
  },

  async computer(server, { games = GAMES, seconds }) {
    await server.start(1, { NOUGHTS_ENGINE_PAUSE: '0' });
    const players = (await guests(server, games)).map((connection) => new Challenger(connection));
    await Promise.all(players.map((player) => player.start()));
    return throughput(server, players, seconds);
  },

  async gomoku(server, { games = GAMES, seconds }) {
    await server.start();
    const connections = await guests(server, 2 * games);
    const players = connections.map((connection) => new ScriptedPlayer(connection, GOMOKU_WIN));
    await inBatches(games, async (i) => {
      const { invite } = await connections[2 * i].ask({ type: 'create', variant: 'gomoku', opponent: 'friend' });
      await connections[2 * i + 1].ask({ type: 'join', invite });
    });
    return throughput(server, players, seconds);
  },
};
