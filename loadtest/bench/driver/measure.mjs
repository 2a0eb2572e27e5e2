// Measuring the CPU that a stretch of play costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuSeconds } from './processes.mjs';

/** @typedef {import('./contender.mjs').Contender} Contender */

export const warmUp = () => sleep(2000);

/**
 * The seconds that pass until `during` ends, and the CPU seconds used in them. `cpu` is the whole
 * server side.
 * @param {Contender} server @param {Promise<unknown>} during
 * @returns {Promise<Record<string, number>>}
 */
export async function measure(server, during) {
  const sample = () => ({ wall: performance.now() / 1000, ...server.cpu(), driver_cpu: cpuSeconds(process.pid) });
  const before = sample();
  await during;
  const used = Object.fromEntries(Object.entries(sample()).map(([name, value]) => [name, value - before[name]]));
  return { cpu: used.server_cpu + used.redis_cpu + used.workers_cpu, ...used };
}

/** @param {ArrayLike<number>} latencies */
export function percentiles(latencies) {
  const sorted = Float64Array.from(latencies).sort();
  const at = (share) => sorted[Math.floor(sorted.length * share)];
  return { count: sorted.length, p50_ms: at(0.5), p99_ms: at(0.99), max_ms: sorted.at(-1) };
}

/**
 * Makes `count` things, a few at a time, so that the server's queue of connections cannot overflow.
 * @template T @param {number} count @param {(index: number) => Promise<T>} make @returns {Promise<T[]>}
 */
export async function inBatches(count, make) {
  const made = [];
  while (made.length < count) {
    const batch = Array.from({ length: Math.min(20, count - made.length) }, (_, i) => make(made.length + i));
    made.push(...(await Promise.all(batch)));
  }
  return made;
}
