import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explore, type ExploreOptions } from './explore.ts';
import { Terminal } from './terminal/terminal.ts';
import { writeDemo } from '../demo/files.ts';

export async function openDemo(options: ExploreOptions, terminal?: Terminal): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-demo-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const paths = writeDemo(folder, Date.now());
  if (!process.stdout.isTTY) {
    process.on('exit', remove);
    return (await import('../cli/commands/list.ts')).run(paths, options);
  }

  // Whatever the demo remembers or journals goes away with it.
  const env = { ...process.env, XDG_DATA_HOME: join(folder, 'data'), XDG_STATE_HOME: join(folder, 'state') };
  const shown = terminal ?? new Terminal();
  shown.device.cleanups.push(remove);
  await explore({ cwd: process.cwd(), env, paths }, options, {
    name: 'demo (invented data)',
    terminal: shown,
  });
}

export function run(_operands: string[], options: ExploreOptions): Promise<void> {
  return openDemo(options);
}
