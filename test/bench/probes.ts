import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { Terminal } from '../support/terminal.ts';

export const median = (values) =>
  values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)];

export async function medianOf(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(run));
  return Object.fromEntries(
    Object.keys(results[0]).map((name) => [name, median(results.map((result) => result[name]))]),
  );
}

/** A whole process, with its output thrown away. `args` may be a function, and `before` is not timed. */
export function timeCommand(command, given, { env, cwd }, runs, before = () => {}) {
  const once = () => {
    before();
    const args = typeof given === 'function' ? given() : given;
    const start = performance.now();
    const { status, stderr } = spawnSync(command, args, { env, cwd, stdio: ['ignore', 'ignore', 'pipe'] });
    if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${stderr}`);
    return performance.now() - start;
  };
  return median(Array.from({ length: runs }, once));
}

export async function onTerminal(command, args, { env, cwd }, use, [columns, rows] = [160, 45]) {
  const terminal = new Terminal(command, args, { columns, rows, env, cwd, keepsOutput: false });
  try {
    return await use(terminal);
  } finally {
    await terminal.close();
  }
}

export const PATIENCE_MS = 300_000;
export const sinceStart = async (terminal, wanted) =>
  (await terminal.waitFor(wanted, PATIENCE_MS)) - terminal.startedAt;

export async function timeKeys(terminal, keys, wanted) {
  const start = performance.now();
  return (await terminal.send(keys).waitFor(wanted, PATIENCE_MS)) - start;
}

/** The time from each of some keys to the first bytes of its frame, pressed as fast as a key repeats. */
export async function keyTimes(terminal, keys, until = (count) => count >= 200) {
  const times = [];
  while (!until(times.length)) {
    const start = performance.now();
    const { promise, resolve } = resolvers();
    const listener = terminal.child.onData(() => resolve(performance.now()));
    terminal.send(keys[times.length % keys.length]);
    times.push((await promise) - start);
    listener.dispose();
    await delay(25);
  }
  return times;
}

function resolvers() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

/** From /proc, so only on Linux. `VmHWM` is the peak and `VmRSS` the present size. */
export function megabytes(terminal, field = 'VmHWM') {
  const status = readFileSync(`/proc/${terminal.child.pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024;
}

export function cpuMs(terminal) {
  const tasks = `/proc/${terminal.child.pid}/task`;
  return readdirSync(tasks).reduce(
    (sum, task) => sum + Number(readFileSync(`${tasks}/${task}/schedstat`, 'utf8').split(' ')[0]) / 1e6,
    0,
  );
}
