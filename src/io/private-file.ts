import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileError } from '../model/errors.ts';
import { realPath } from './paths.ts';

/** Writes a file that its owner alone can read, whole or not at all. */
export function replacePrivateFile(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // People link their settings into a repository of their own.
    const target = realPath(path);
    const draft = `${target}.${process.pid}`;
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, target);
  } catch (error) {
    throw fileError('write', path, error);
  }
}
