// Starts one contender on core 0, drives it from core 1, and prints one line of JSON.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { Contender } from './contender.mjs';
import { workloads } from './workloads.mjs';

const CONTENDERS = ['noughts', 'colyseus', 'boardgameio'];
const OPTIONS = ['games', 'spectators', 'rate', 'each', 'seconds'];
const LONGEST_S = 600;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(OPTIONS.map((name) => [name, { type: 'string' }])),
});
const [name, workload] = positionals;
const options = { seconds: 10 };
for (const [option, value] of Object.entries(values)) options[option] = Number(value);
const valid = Object.values(options).every((value) => Number.isInteger(value) && value > 0);
if (!CONTENDERS.includes(name) || !Object.hasOwn(workloads, workload) || !valid) {
  const usage = [CONTENDERS.join('|'), Object.keys(workloads).join('|')];
  console.error('usage: node run.mjs', ...usage, ...OPTIONS.map((option) => `[--${option} N]`));
  process.exit(2);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
setTimeout(() => assert.fail('timed out'), (options.seconds + LONGEST_S) * 1000);

process.env.NODE_ENV = 'production';
execFileSync('taskset', ['-a', '-cp', '1', String(process.pid)]);
const { createGame } = await import(`./${name}/drive.mjs`);
const server = new Contender(name);
const newGame = (games) => createGame(server.url, games);
await server.start();
console.log(JSON.stringify(await workloads[workload](server, newGame, options)));
process.exit(0);
