// What Linux reports about a process, and ending one.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));
const read = (/** @type {number} */ pid, /** @type {string} */ file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** CPU seconds of a process and of its children that have ended. @param {number} pid */
export function cpuSeconds(pid) {
  const fields = read(pid, 'stat').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

/** @param {number} pid */
export const rssKiB = (pid) => Number(/VmRSS:\s*(\d+)/.exec(read(pid, 'status'))[1]);

/** @param {number} pid */
export const isRedis = (pid) => /^(redis|valkey)/.test(read(pid, 'comm'));

/** @param {number} pid */
function children(pid) {
  const lists = readdirSync(`/proc/${pid}/task`).map((thread) => read(pid, `task/${thread}/children`));
  return lists.flatMap((list) => list.split(' ').filter(Boolean).map(Number));
}

/** The children of a process, their children, and so on. @param {number} pid @returns {number[]} */
export const descendants = (pid) => children(pid).flatMap((child) => [child, ...descendants(child)]);

/** Ends a process and its descendants. Each is stopped first, so that it starts no more. @param {number} pid */
export function killAll(pid) {
  process.kill(pid, 'SIGSTOP');
  for (const child of children(pid)) killAll(child);
  process.kill(pid, 'SIGKILL');
}
