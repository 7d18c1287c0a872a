import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError } from '../model/errors.ts';

/** A temporary file with no name, so no other user can open it and no crash can leave it behind. */
export class Spool {
  readonly fd: number;
  size = 0;

  constructor() {
    try {
      const folder = mkdtempSync(join(tmpdir(), 'auditlens-'));
      this.fd = openSync(join(folder, 'spool'), 'a+', 0o600);
      rmSync(folder, { recursive: true });
    } catch (error) {
      throw fileError('write', `a temporary file in ${tmpdir()} (set by TMPDIR)`, error);
    }
  }

  append(bytes: Uint8Array): void {
    try {
      writeFileSync(this.fd, bytes);
    } catch (error) {
      throw fileError('write', `a temporary file in ${tmpdir()} (set by TMPDIR)`, error);
    }
    this.size += bytes.length;
  }

  close(): void {
    closeSync(this.fd);
  }
}
