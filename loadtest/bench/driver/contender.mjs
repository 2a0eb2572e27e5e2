// The server side of a run: its servers, their Redis and their engine workers, all on core 0.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { cpuSeconds, descendants, isRedis, killAll, rssKiB } from './processes.mjs';

/** @typedef {import('node:child_process').ChildProcess} ChildProcess */

const START_MS = 30_000;
// The settings of the Redis that `noughts serve` starts for itself.
const DURABLE = ['--port', '0', '--appendonly', 'yes', '--appendfsync', 'always', '--save', ''];

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);

export class Contender {
  /** @type {{process: ChildProcess, port: number}[]} */
  #servers = [];
  /** @type {ChildProcess | undefined} A Redis that no server started for itself. */
  #redis;
  /** @type {ChildProcess[]} */
  #started = [];
  /** @type {Record<string, string>} */
  #settings = {};
  #name;
  #programs;
  #folder;
  #socket;

  /** @param {string} name @param {{noughts: string[], redis: string}} programs */
  constructor(name, programs) {
    this.#name = name;
    this.#programs = programs;
    // Not the system's temporary folder, which may be in memory: Redis must sync to a real disk.
    mkdirSync(here('../../../build'), { recursive: true });
    this.#folder = mkdtempSync(here('../../../build/bench-'));
    this.#socket = `${this.#folder}/redis.sock`;
    process.on('exit', () => {
      // A server's own Redis too, or it would go on writing in the folder.
      for (const child of this.#started) if (child.exitCode === null && !child.signalCode) killAll(child.pid);
      rmSync(this.#folder, { recursive: true, force: true, maxRetries: 10 });
    });
  }

  get urls() {
    return this.#servers.map(({ port }) => `http://127.0.0.1:${port}`);
  }

  /** @param {number} count of servers @param {Record<string, string>} settings as environment variables */
  async start(count = 1, settings = {}) {
    this.#settings = settings;
    if (count > 1 || this.#name === 'colyseus-storing') {
      const command = [this.#programs.redis, '--unixsocket', this.#socket, ...DURABLE];
      [this.#redis] = await this.#launch(command, /ready to accept/i);
    }
    while (this.#servers.length < count) this.#servers.push(await this.#startServer(0));
  }

  /** Ends the first server with `kill -9`, and starts it again on the same port and data. */
  async crash() {
    const [{ process: server, port }] = this.#servers;
    server.kill('SIGKILL');
    await once(server, 'exit');
    this.#servers[0] = await this.#startServer(port);
  }

  /** Lets Redis and the workers run on either core, as they would on a real machine. */
  freeHelpers() {
    const { redis, workers } = this.#pids();
    for (const pid of [...redis, ...workers]) execFileSync('taskset', ['-a', '-cp', '0,1', String(pid)]);
  }

  /** The CPU seconds that each part has used so far. */
  cpu() {
    const { servers, redis, workers } = this.#pids();
    const used = (/** @type {number[]} */ pids) => sum(pids.map(cpuSeconds));
    return { server_cpu: used(servers), redis_cpu: used(redis), workers_cpu: used(workers) };
  }

  /** The resident memory of the servers alone, and of the whole server side. */
  memoryKiB() {
    const pids = this.#pids();
    return { servers: sum(pids.servers.map(rssKiB)), all: sum(Object.values(pids).flat().map(rssKiB)) };
  }

  async redisBytes() {
    const socket = connect(this.#socket);
    socket.write('INFO memory\r\n');
    const [reply] = await once(socket, 'data');
    socket.destroy();
    return Number(/used_memory:(\d+)/.exec(reply)[1]);
  }

  #pids() {
    const servers = this.#servers.map(({ process }) => process.pid);
    const helpers = servers.flatMap(descendants);
    if (this.#redis) helpers.push(this.#redis.pid, ...descendants(this.#redis.pid));
    return { servers, redis: helpers.filter(isRedis), workers: helpers.filter((pid) => !isRedis(pid)) };
  }

  /** @param {number} port or 0 for a free one */
  async #startServer(port) {
    const store = this.#redis ? ['--redis', `unix://${encodeURI(this.#socket)}`] : [];
    const flags = ['--port', port, '--data-dir', this.#folder, '--no-rate-limits', ...store];
    const command =
      this.#name === 'noughts'
        ? [...this.#programs.noughts, 'serve', ...flags]
        : [process.execPath, here(`${this.#name}/server.mjs`), port, ...(this.#redis ? [this.#socket] : [])];
    const [server, ready] = await this.#launch(command, /(?:^|127\.0\.0\.1:)(\d+)\/?\n/m);
    return { process: server, port: Number(ready[1]) };
  }

  /**
   * Starts a program on core 0, and waits until it prints `ready`.
   * @param {(string | number)[]} command @param {RegExp} ready
   * @returns {Promise<[ChildProcess, RegExpExecArray]>}
   */
  #launch(command, ready) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NOUGHTS_'));
    const child = spawn('taskset', ['-c', '0', ...command.map(String)], {
      cwd: this.#folder,
      stdio: ['ignore', 'pipe', 'inherit'],
      env: {
        ...Object.fromEntries(inherited),
        NOUGHTS_LOG_LEVEL: 'warning',
        NOUGHTS_SOLVE_AT_START: 'false', // It would share the core with the first seconds of a run.
        ...this.#settings,
      },
    });
    this.#started.push(child);
    return new Promise((resolve, reject) => {
      let output = '';
      const fail = () => reject(new Error(`${command.join(' ')} did not start. It printed: ${output}`));
      setTimeout(fail, START_MS);
      child.on('close', fail);
      child.stdout.on('data', (data) => {
        output += data;
        const found = ready.exec(output);
        if (found) resolve([child, found]);
      });
    });
  }
}
