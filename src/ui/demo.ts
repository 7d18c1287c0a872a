import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeDemo } from '../demo/files.ts';
import { canDraw, listInstead, sit, type ScreenOptions } from './sitting.ts';
import { Terminal } from './terminal/terminal.ts';

export async function openDemo(options: ScreenOptions, inherited?: Terminal): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-demo-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const paths = writeDemo(folder, Date.now());
  if (!canDraw()) {
    process.on('exit', remove);
    return listInstead(paths, options);
  }

  // Whatever the demo remembers or journals goes away with it.
  const env = { ...process.env, XDG_DATA_HOME: join(folder, 'data'), XDG_STATE_HOME: join(folder, 'state') };
  const terminal = inherited ?? new Terminal();
  terminal.device.cleanups.push(remove);
  await sit({ cwd: process.cwd(), env, paths }, { ...options, name: 'demo (invented data)' }, terminal);
}

export function run(_operands: string[], options: ScreenOptions): Promise<void> {
  return openDemo(options);
}
