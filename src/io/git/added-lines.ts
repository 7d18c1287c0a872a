import { basename, dirname } from 'node:path';
import { AuditError } from '../../model/errors.ts';
import { realPath, type Context } from '../paths.ts';
import { checkedRevision, gitSync } from './run.ts';

/**
 * The lines that the commits of a range such as `main..HEAD`, or one commit, added to a file, without their
 * endings. A line that was there before them does not count, however they moved or repeated it.
 */
export function linesAddedBy(range: string, file: string, env: Context['env']): Set<string> {
  const path = realPath(file);
  const ask = (args: string[], input?: string): string[] =>
    gitSync({ cwd: dirname(path), env }, args, input)
      .split(/\r?\n/)
      .filter(Boolean);
  const linesAt = (commits: string[]): string[] => {
    const names = commits.map((commit) => `${commit}:./${basename(path)}\n`).join('');
    const blobs = ask(['cat-file', '--batch-check=%(objectname)'], names).filter((id) => /^\w+$/.test(id));
    return ask(['cat-file', '--batch='], [...new Set(blobs)].map((id) => `${id}\n`).join(''));
  };
  const commits = /\.\.|\^[!@-]/.test(checkedRevision(range)) ? range : `${range}^!`;
  const named = ask(['rev-parse', '--revs-only', commits]);
  if (named.length === 0) throw new AuditError(`this repository has no commit or range ${range}`);
  const walk = ask(['rev-list', '--boundary', commits, '--']);
  const added = new Set(linesAt(named.filter((commit) => walk.includes(commit))));
  for (const line of linesAt(walk.flatMap((commit) => (commit[0] === '-' ? commit.slice(1) : []))))
    added.delete(line);
  return added;
}
