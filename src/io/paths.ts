import { readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { errorCode, fileError } from '../model/errors.ts';
import { homeOf } from './user-folders.ts';

/** Where a command runs. Nothing reads these from the process, so that the library can be given others. */
export interface Context {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** For looking around: a path that cannot be reached counts as absent. */
export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** For an input: only a path that does not exist counts as absent. */
export function statInput(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw fileError('read', path, error);
  }
}

export function readIfPresent(path: string): string | undefined {
  return statIfPresent(path)?.isFile() ? readFileSync(path, 'utf8').replace(/^\ufeff/, '') : undefined;
}

/** A path with its links resolved, whether or not its last parts exist. */
export function realPath(path: string): string {
  const folder = dirname(resolve(path));
  return statIfPresent(path) || folder === path ? realpathSync(path) : join(realPath(folder), basename(path));
}

/** macOS finds a file under any letter case and Unicode form of its name. */
const comparable = (path: string): string =>
  process.platform === 'darwin' ? path.normalize('NFC').toLowerCase() : path;

export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = [comparable(path), comparable(folder)];
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** The shortest clear name for a path. */
export function displayPath(path: string, { cwd, env }: Context): string {
  if (!path.includes(sep)) return path;
  const fromHome = path.startsWith(homeOf(env) + sep) ? `~${path.slice(homeOf(env).length)}` : path;
  const fromHere = relative(cwd, path) || '.';
  return fromHere.length < fromHome.length ? fromHere : fromHome;
}
