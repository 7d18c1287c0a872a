import { lstatSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const LARGEST_BYTES = 64 * 2 ** 20;

/** An output that the agent moved to a file of its own. A link is not followed, since it could lead anywhere. */
export function spilledOutput(path: string): string | undefined {
  try {
    const stats = lstatSync(path);
    const isPlain = stats.isFile() && lstatSync(dirname(path)).isDirectory();
    return isPlain && stats.size <= LARGEST_BYTES ? readFileSync(path, 'utf8') : undefined;
  } catch {
    // The transcript's own preview then stands, and it names the file.
    return undefined;
  }
}
