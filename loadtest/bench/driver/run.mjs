// Starts one contender on core 0, drives it from core 1, and prints one line of JSON.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { Contender } from './contender.mjs';
import { workloads as tournaments } from './noughts/tournaments.mjs';
import { workloads as noughtsGames } from './noughts/workloads.mjs';
import { workloads as common } from './workloads.mjs';

const CONTENDERS = ['noughts', 'colyseus', 'colyseus-storing', 'boardgameio'];
const NUMBERS = ['games', 'spectators', 'each', 'entrants', 'seconds'];
const LONGEST_S = 600;
const noughtsOnly = { ...noughtsGames, ...tournaments };

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries([...NUMBERS, 'rates', 'redis'].map((name) => [name, { type: 'string' }])),
});
const [name, workload, ...command] = positionals;
const { redis = 'redis-server', rates, ...numbers } = values;
const options = { seconds: 10, ...(rates && { rates: rates.split(',').map(Number) }) };
for (const [option, value] of Object.entries(numbers)) options[option] = Number(value);
const valid = Object.values(options).flat().every((value) => Number.isInteger(value) && value > 0);
const offered = Object.keys(name === 'noughts' ? { ...common, ...noughtsOnly } : common);
if (!CONTENDERS.includes(name) || !offered.includes(workload) || !valid) {
  const flags = NUMBERS.map((option) => `[--${option} N]`);
  flags.push('[--rates N,...]', '[--redis PROGRAM]', '[-- NOUGHTS_COMMAND...]');
  console.error('usage: node run.mjs', CONTENDERS.join('|'), offered.join('|'), ...flags);
  process.exit(2);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
setTimeout(() => assert.fail('timed out'), (options.seconds * (options.rates?.length ?? 1) + LONGEST_S) * 1000);

process.env.NODE_ENV = 'production';
execFileSync('taskset', ['-a', '-cp', '1', String(process.pid)]);
const server = new Contender(name, { noughts: command.length ? command : ['noughts'], redis });

async function run() {
  if (workload in noughtsOnly) return noughtsOnly[workload](server, options);
  const { createGame } = await import(`./${name}/drive.mjs`);
  await server.start();
  return common[workload](server, (games) => createGame(server.urls[0], games), options);
}

console.log(JSON.stringify(await run()));
process.exit(0);
