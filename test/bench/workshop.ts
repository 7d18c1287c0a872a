import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  readdirSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN } from '../support/sandbox.ts';
import { generateLog } from './generate.ts';
import { onTerminal, timeCommand } from './probes.ts';

/** Generated inputs are kept between runs. They take about 4 GB. */
const INPUTS = process.env.BENCH_DIR ?? join(tmpdir(), 'auditlens-bench');
mkdirSync(INPUTS, { recursive: true });

/** The sizes of the large logs. A smaller `BENCH_ENTRIES` tries the benchmark itself. */
export const LARGE = Number(process.env.BENCH_ENTRIES ?? 1_000_000);
export const MEDIUM = LARGE / 10;

const home = mkdtempSync(join(tmpdir(), 'auditlens-bench-home-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

export const place = {
  cwd: home,
  env: {
    PATH: process.env.PATH,
    HOME: home,
    XDG_CACHE_HOME: join(home, 'cache'),
    SHELL: '/bin/sh',
    LANG: 'C.UTF-8',
    BEADS_ACTOR: 'bench',
  },
};

/** Reads a file or a folder through, so that every program finds it in the system's page cache. */
export function warm(path) {
  if (statSync(path).isDirectory()) {
    for (const name of readdirSync(path)) warm(join(path, name));
    return path;
  }
  const [file, buffer] = [openSync(path, 'r'), Buffer.allocUnsafe(2 ** 20)];
  while (readSync(file, buffer) > 0);
  closeSync(file);
  return path;
}

export function input(name, make) {
  const path = join(INPUTS, name);
  if (!existsSync(path)) {
    rmSync(`${path}.part`, { recursive: true, force: true });
    make(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  return warm(path);
}

export const log = (count, shape = 'mixed') =>
  input(`${shape}-${count}.jsonl`, (path) => generateLog(path, count, { shape }));

const forget = () => rmSync(place.env.XDG_CACHE_HOME, { recursive: true, force: true });
const timed = (args, runs, before) =>
  timeCommand(
    process.execPath,
    () => [BIN, ...(typeof args === 'function' ? args() : args)],
    place,
    runs,
    before,
  );

/** With whatever is in the cache. */
export const explorerAgain = (args, use) => onTerminal(process.execPath, [BIN, ...args], place, use);

/** A first run, with an empty cache. */
export function explorer(args, use) {
  forget();
  return explorerAgain(args, use);
}

/** First runs, with the time that they take to write the cache. */
export const command = (args, runs = 3) => timed(args, runs, forget);

/** Later runs, after one of the same that is not timed. */
export function commandAgain(args, runs = 3, before = undefined) {
  timed(args, 1);
  return timed(args, runs, before);
}

export const grouped = (count) => count.toLocaleString('en');
export const time = (ms) =>
  ms < 10 ? `${ms.toFixed(1)} ms` : ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
export const size = (megabytes) => `${grouped(Math.round(megabytes))} MB`;

export function table(title, ...columns) {
  console.log(`\n## ${title}\n\n| ${columns.join(' | ')} |\n|${' --- |'.repeat(columns.length)}`);
  return (...cells) => console.log(`| ${cells.join(' | ')} |`);
}

/** A table of our figures beside a peer's, which is undefined if it is not installed. */
export function comparison(title, heading) {
  const row = table(title, 'Measure', heading, 'auditlens', 'Peer', 'Ratio');
  return (measure, detail, own, peer, theirs, format = time) => {
    if (theirs === undefined) return row(measure, detail, format(own), `${peer}: skipped`, '');
    const ratio =
      theirs > own ? `${(theirs / own).toFixed(1)}× ahead` : `${(own / theirs).toFixed(1)}× behind`;
    return row(measure, detail, format(own), `${peer}: ${format(theirs)}`, ratio);
  };
}
