// The workloads of tournaments. Each starts a server, and times what the clients receive.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches, measure, percentiles, warmUp } from '../measure.mjs';
import { playAtRate } from '../play.mjs';
import { guests } from './connection.mjs';
import { createGame } from './drive.mjs';
import { Entrant } from './entrant.mjs';

/** @typedef {import('../contender.mjs').Contender} Contender */
/** @typedef {import('./connection.mjs').Connection} Connection */
/** @typedef {{entrants?: number, spectators?: number, seconds: number}} Options */

const HUMAN_THINK_MS = 1000;
// About one game at that pace, after which the games no longer begin together.
const SPREAD_MS = 8000;
const SWISS = { rounds: 4, thinkMs: 300, longestS: 120 };
const UNRELATED = { games: 100, rate: 500 };
const TIMED_WATCHES = 50;
const STILL_PLAYING = 40;

/**
 * Makes a rated tournament of classic and fills it.
 * @param {Contender} server @param {object} terms @param {number} count @param {number} think
 */
async function open(server, terms, count, think) {
  const [organiser, ...connections] = await guests(server, 1 + count);
  const create = { type: 'create_tournament', name: 'Benchmark', variant: 'classic', rated: true };
  const { tournament } = await organiser.ask({ ...create, ...terms });
  const players = connections.map((connection) => new Entrant(connection, tournament, think));
  await inBatches(count, (i) => connections[i].ask({ type: 'join_tournament', tournament }));
  return { tournament, players, start: () => organiser.ask({ type: 'start_tournament', tournament }) };
}

/** An arena in full play. @param {Contender} server @param {number} count */
async function runningArena(server, count) {
  const arena = await open(server, { format: 'arena', minutes: 60 }, count, HUMAN_THINK_MS);
  await arena.start();
  await sleep(SPREAD_MS);
  return arena;
}

/** @param {() => boolean} condition @param {number} seconds @param {string} failure */
async function until(condition, seconds, failure) {
  const deadline = performance.now() + seconds * 1000;
  while (!condition()) {
    assert(performance.now() < deadline, failure);
    await sleep(100);
  }
}

/** The updates that a viewer gets from now on, by type. @param {Connection} viewer */
function tally(viewer) {
  const updates = { tournament: { count: 0, bytes: 0 }, tournament_boards: { count: 0, bytes: 0 } };
  viewer.onEvent = ({ type }, bytes) => {
    if (!(type in updates)) return;
    updates[type].count++;
    updates[type].bytes += bytes;
  };
  return updates;
}

/**
 * The share of a core that each viewer adds, to a tournament that already has one. It is measured
 * without them both before and after, so that a drift cancels out.
 * @param {Contender} server @param {Connection[]} viewers @param {string} tournament @param {number} seconds
 */
async function cpuPerViewer(server, viewers, tournament, seconds) {
  const allAsk = (/** @type {string} */ type) => Promise.all(viewers.map((viewer) => viewer.ask({ type, tournament })));
  const before = await measure(server, sleep(seconds * 500));
  await allAsk('watch_tournament');
  for (const viewer of viewers) viewer.skipped = 0;
  const during = await measure(server, sleep(seconds * 1000));
  assert(viewers.every(({ skipped }) => skipped), 'a viewer got no update');
  await allAsk('unwatch_tournament');
  const after = await measure(server, sleep(seconds * 500));
  return (during.cpu / during.wall - (before.cpu + after.cpu) / (before.wall + after.wall)) / viewers.length;
}

/** @type {Record<string, (server: Contender, options: Options) => Promise<object>>} */
export const workloads = {
  // Every wait that begins in the measured time counts, however late it ends.
  async arena(server, { entrants = 1000, seconds }) {
    await server.start();
    const { players } = await runningArena(server, entrants);
    const from = performance.now();
    const load = await measure(server, sleep(seconds * 1000));
    const to = performance.now();
    const waits = () =>
      players.flatMap(({ began, ended }) => ended.flatMap((at, i) => (from <= at && at < to ? [began[i + 1] - at] : [])));
    await until(() => !waits().some(Number.isNaN), 30, 'a free player got no game');
    assert(players.every(({ began }) => began.length), 'an entrant never got a game');
    const { count, ...times } = percentiles(waits());
    return { waits: count, ...times, ...load };
  },

  // In an even field nobody has a bye, so a player's games 2r and 2r + 1 are those of round r.
  async swiss(server, { entrants = 500, seconds }) {
    assert(entrants % 2 === 0, 'the Swiss needs an even number of entrants');
    await server.start();
    server.freeHelpers();
    const unrelated = await inBatches(UNRELATED.games, () => createGame(server.urls[0]));
    const stop = new AbortController();
    const origin = performance.now();
    const playing = playAtRate(unrelated, UNRELATED.rate, UNRELATED.rate * (seconds + 2 * SWISS.longestS), stop.signal);
    await warmUp();
    const quietFrom = performance.now();
    const quietLoad = await measure(server, sleep(seconds * 1000));
    const quietTo = performance.now();

    const terms = { format: 'swiss', rounds: SWISS.rounds, rest: 0 };
    const { players, start } = await open(server, terms, entrants, SWISS.thinkMs);
    await warmUp();
    const started = performance.now();
    const allBegun = () => players.every(({ began }) => began.length > 2 * (SWISS.rounds - 1));
    const played = start().then(() => until(allBegun, SWISS.longestS, 'a round stalled'));
    const load = await measure(server, played);
    stop.abort();
    const latencies = await playing;

    const moveAt = (/** @type {number} */ time) => ((time - origin) * UNRELATED.rate) / 1000;
    const dueIn = (/** @type {number} */ from, /** @type {number} */ to) => {
      const { count, ...times } = percentiles(latencies.subarray(Math.floor(moveAt(from)), Math.ceil(moveAt(to))));
      return { moves: count, ...times };
    };
    const rounds = Array.from({ length: SWISS.rounds }, (_, round) => {
      const from = round ? Math.max(...players.map(({ ended }) => ended[2 * round - 1])) : started;
      const to = Math.max(...players.map(({ began }) => began[2 * round]));
      return { round: round + 1, begun_ms: to - from, ...dueIn(from, to) };
    });
    return { steps: [{ ...dueIn(quietFrom, quietTo), ...quietLoad }, ...rounds, load] };
  },

  async standings(server, { entrants = 1000, spectators = 1000, seconds }) {
    await server.start();
    const [first, ...others] = await guests(server, 1 + spectators);
    const { tournament, players } = await runningArena(server, entrants);
    await first.ask({ type: 'watch_tournament', tournament });
    const { tournament: pages, tournament_boards: boards } = tally(first);
    const load = await measure(server, sleep(2 * seconds * 1000));
    const sizes = {
      standings_bytes: pages.bytes / pages.count,
      boards_bytes: boards.bytes / boards.count,
      bytes_per_s: (pages.bytes + boards.bytes) / load.wall,
    };
    assert(pages.count && boards.count, 'a viewer got no update');

    const watches = [];
    for (const viewer of others.slice(0, TIMED_WATCHES)) {
      const sent = performance.now();
      await viewer.ask({ type: 'watch_tournament', tournament });
      watches.push(performance.now() - sent);
      await viewer.ask({ type: 'unwatch_tournament', tournament });
    }

    // The cost of a large field's games varies by more than all the viewers cost.
    const pausing = players.slice(STILL_PLAYING);
    await Promise.all(pausing.map((player) => player.pause()));
    await until(() => pausing.every(({ began, ended }) => began.length === ended.length), 30, 'a game stalled');
    await sleep(1000);
    const cpu = await cpuPerViewer(server, others, tournament, 1.5 * seconds);
    return { ...sizes, watch_ms: percentiles(watches).p50_ms, viewer_us_per_s: cpu * 1e6, ...load };
  },
};
