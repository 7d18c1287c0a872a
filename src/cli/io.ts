import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { redact } from '../secrets/redact.ts';
import { printableJson } from '../text/json.ts';
import { span, type Line } from '../text/line.ts';
import { isDumb, lookOf, paint } from '../text/paint.ts';
import { visible } from '../text/visible.ts';

const PIPED_WIDTH = 160;

export const outputWidth = (piped = PIPED_WIDTH): number =>
  (process.stdout.isTTY && process.stdout.columns) || piped;

/** Writes data, waiting for a slow reader so that a large result never piles up in memory. */
export async function print(text: string): Promise<void> {
  if (text !== '' && !process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints a value as a line of JSON, with its secrets masked unless they were asked for. */
export const printJson = (value: unknown, { reveal }: { reveal?: boolean }): Promise<void> =>
  print(`${printableJson(reveal ? value : redact(value))}\n`);

export async function printLines(lines: Iterable<Line>): Promise<void> {
  const look = lookOf(process.env, process.stdout.isTTY);
  let text = '';
  for (const line of lines) {
    text += `${paint(line, look)}\n`;
    if (text.length < 65_536) continue;
    await print(text);
    text = '';
  }
  await print(text);
}

export function notice(message: string): void {
  process.stderr.write(
    `${paint([span(redact(message), 'dim')], lookOf(process.env, process.stderr.isTTY))}\n`,
  );
}

export function reportFailure(message: string, exitCode = 1): void {
  process.stderr.write(`Error: ${visible(redact(message))}\n`);
  process.exitCode = exitCode;
}

const PROGRESS_AFTER_MS = 400;
const PROGRESS_EVERY_MS = 100;

/** Shows a line of progress on a terminal while some work takes long, and takes it away after. */
export async function withProgress<Result>(describe: () => string, work: Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY || isDumb(process.env)) return work;
  const start = performance.now();
  let isShown = false;
  const timer = setInterval(() => {
    isShown = performance.now() - start > PROGRESS_AFTER_MS;
    if (isShown) process.stderr.write(`\r${describe()}\x1b[K`);
  }, PROGRESS_EVERY_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (isShown) process.stderr.write('\r\x1b[K');
  }
}

/**
 * Ends the process when whatever reads its output goes, as `head` does. Node learns of that only by
 * writing, which a quiet log gives no cause to; GNU tail polls the pipe, and dies of SIGPIPE.
 */
export function exitWithReader(): void {
  if (!fstatSync(1).isFIFO()) return;
  const { spawn } = process.getBuiltinModule('node:child_process');
  const watcher = spawn('tail', ['-f', '-s', '0.2', `--pid=${process.pid}`, '/dev/null'], {
    stdio: ['ignore', 1, 'ignore'],
  });
  // Without such a tail, the next write finds out.
  watcher.on('error', () => {}).on('exit', (_, signal) => signal === 'SIGPIPE' && process.exit());
  watcher.unref();
  process.on('exit', () => watcher.kill());
}
