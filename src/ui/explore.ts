import { fstatSync } from 'node:fs';
import { storeOptionsOf } from '../cli/reading.ts';
import { canDraw, listInstead, sit, type ScreenOptions } from './sitting.ts';

export async function run(paths: string[], options: ScreenOptions): Promise<void> {
  if (!canDraw() || options.json) return listInstead(paths, options);
  const source = storeOptionsOf(paths, options);
  const isPiped = source.paths.length === 0 && !fstatSync(0).isCharacterDevice();
  const terminal = await sit(isPiped ? { ...source, paths: ['-'] } : source, options);
  await (await import('./demo.ts')).openDemo({ actor: options.actor }, terminal);
}
