// Paths as transcripts name them, which may be another machine's. They are compared, and never opened.
import { posix } from 'node:path';

/** Relative to a folder, unless it starts from the root, a home, a variable or a drive. */
export function inFolder(folder: string, name: string): string {
  const [base, path] = [folder, name].map((text) => text.replaceAll('\\', '/')) as [string, string];
  return /^(?:[/~$]|[a-z]:\/)/i.test(path) ? posix.normalize(path) : posix.join(base, path);
}

/** A path from a folder that holds it, or undefined. */
export function pathWithin(folder: string, path: string): string | undefined {
  const start = folder.replace(/\/?$/, '/');
  return path.startsWith(start) ? path.slice(start.length) : undefined;
}

export const endsWithPath = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);
