// A server under test: started on core 0, and measured together with all of its child processes,
// which for Noughts are Redis and the engine workers. Linux only.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** CPU seconds of a process and of its children that have ended. @param {number} pid */
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

/** @param {number} pid */
export function rssKiB(pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
}

/** @param {number} pid @returns {number[]} */
function children(pid) {
  const lists = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}/children`);
  return lists.flatMap((list) => readFileSync(list, 'utf8').split(' ').filter(Boolean).map(Number));
}

export class Contender {
  port = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    // Not the system's temporary folder, which may be in memory: Redis must sync to a real disk.
    mkdirSync(here('../../../build'), { recursive: true });
    this.folder = mkdtempSync(here('../../../build/bench-'));
    process.on('exit', () => {
      this.process?.kill('SIGKILL');
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
    });
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    const flags = ['--port', this.port, '--data-dir', this.folder, '--no-rate-limits'];
    const command =
      this.name === 'noughts'
        ? ['noughts', 'serve', ...flags]
        : [process.execPath, here(`${this.name}/server.mjs`), this.port];
    this.process = spawn('taskset', ['-c', '0', ...command], {
      stdio: ['ignore', 'pipe', 'inherit'],
      env: { ...process.env, NOUGHTS_LOG_LEVEL: 'warning' },
    });
    const [line] = await once(this.process.stdout, 'data', { signal: AbortSignal.timeout(20_000) });
    this.port = Number(/(\d+)\s*$/.exec(line)[1]);
  }

  /** Lets Redis run on either core, as it would on a real machine. */
  freeChildren() {
    for (const pid of children(this.process.pid)) execFileSync('taskset', ['-a', '-cp', '0,1', String(pid)]);
  }

  async kill() {
    this.process.kill('SIGKILL');
    await once(this.process, 'exit');
  }

  /** The sum of a measure over the server and its children. @param {(pid: number) => number} measure */
  total(measure) {
    const { pid } = this.process;
    return [pid, ...children(pid)].reduce((sum, each) => sum + measure(each), 0);
  }

  async redisBytes() {
    const socket = connect(`${this.folder}/redis.sock`);
    socket.write('INFO memory\r\n');
    const [reply] = await once(socket, 'data');
    socket.destroy();
    return Number(/used_memory:(\d+)/.exec(reply)[1]);
  }
}
