// Content cannot tell an export from someone's own dataset, so the hash of each export is kept.
// Each is the name of an empty file, which needs no lock.
import { createHash, type Hash } from 'node:crypto';
import { createReadStream, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { statIfPresent } from '../io/paths.ts';
import { stateFolder } from '../io/user-folders.ts';

const folderOf = (env: NodeJS.ProcessEnv): string => join(stateFolder(env), 'exports');

export const contentHash = (): Hash => createHash('sha256');

export function recordExport(content: Hash, env: NodeJS.ProcessEnv): void {
  try {
    mkdirSync(folderOf(env), { recursive: true, mode: 0o700 });
    writeFileSync(join(folderOf(env), content.digest('hex')), '');
  } catch {
    // The export is good without it. At worst the next one refuses to replace it, and says so.
  }
}

export async function wasExported(path: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const content = contentHash();
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 20 }))
    content.update(bytes as Buffer);
  return statIfPresent(join(folderOf(env), content.digest('hex'))) !== undefined;
}
