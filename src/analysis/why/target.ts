import { dirname, relative, resolve } from 'node:path';
import { readCommit, resolveCommits, type Commit } from '../../io/git/commits.ts';
import { namesOf, rootOf } from '../../io/git/files.ts';
import { isRevision, NoRepositoryError } from '../../io/git/run.ts';
import { realPath, statIfPresent, type Context } from '../../io/paths.ts';
import { AuditError, fileError } from '../../model/errors.ts';

/** The root of a repository, or outside any the folder that paths are taken from. */
export interface Checkout extends Context {
  hasGit: boolean;
}

/** What is asked about. Paths are from the checkout's root, and lines count from 1. */
export type Target = { checkout: Checkout } & (
  | { type: 'lines'; path: string; first: number; last: number }
  | { type: 'file'; path: string; formerPaths: string[] }
  | { type: 'commit'; commit: Commit }
);

/** Also as compilers and code hosts write a place: `a.ts:4:17`, `a.ts#L4-L9`. */
const LINES = /^(.+?)(?::|#L)(\d+)(?:[-,]L?(\d+)|:\d+)?:?$/s;

export async function checkoutAt(folder: string, { cwd, env }: Context): Promise<Checkout> {
  if (!statIfPresent(folder)) return checkoutAt(dirname(folder), { cwd, env });
  try {
    return { cwd: await rootOf({ cwd: folder, env }), env, hasGit: true };
  } catch (error) {
    if (!(error instanceof NoRepositoryError)) throw error;
    return { cwd: realPath(cwd), env, hasGit: false };
  }
}

async function placeOf(name: string, context: Context): Promise<{ checkout: Checkout; path: string }> {
  const path = realPath(resolve(context.cwd, name));
  if (statIfPresent(path)?.isFile() === false) throw fileError('read', name, { code: 'EISDIR' });
  const checkout = await checkoutAt(dirname(path), context);
  return { checkout, path: relative(checkout.cwd, path) };
}

async function fileTarget(name: string, context: Context): Promise<Extract<Target, { type: 'file' }>> {
  const { checkout, path } = await placeOf(name, context);
  return { type: 'file', checkout, path, formerPaths: checkout.hasGit ? await namesOf(checkout, path) : [] };
}

/** Reads `FILE:LINE[-LINE]`, `FILE` or `COMMIT`. A file that is there comes before a commit of the same name. */
export async function targetOf(text: string, context: Context): Promise<Target> {
  if (text.trim() === '' || text.includes('\0')) throw new AuditError('name a FILE:LINE, a FILE or a COMMIT');
  if (statIfPresent(resolve(context.cwd, text))?.isFile()) return fileTarget(text, context);
  const [, name, from, to = from] = LINES.exec(text) ?? [];
  if (name) {
    const [first, last] = [Number(from), Number(to)];
    if (first < 1 || last < first)
      throw new AuditError(`${text}: lines count from 1, and a range runs upwards`);
    return { type: 'lines', ...(await placeOf(name, context)), first, last };
  }
  const checkout = await checkoutAt(context.cwd, context);
  const [hash] = checkout.hasGit && isRevision(text) ? await resolveCommits(checkout, [text]) : [];
  if (hash) return { type: 'commit', checkout, commit: await readCommit(checkout, hash) };
  const deleted = await fileTarget(text, context);
  if (deleted.formerPaths.length > 0) return deleted;
  const lack = await rootOf(context).then(
    () => 'this clone has no such commit',
    (error: Error) => error.message,
  );
  throw new AuditError(`there is no file ${text}, and ${lack}`);
}
