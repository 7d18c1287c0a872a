import { AuditError } from '../../model/errors.ts';
import type { Context } from '../paths.ts';
import { SHOW } from './commits.ts';
import { checkedRevision, git, gitBytes } from './run.ts';

/** Nobody wrote a larger file line by line. */
export const MOST_TEXT_BYTES = 4 * 2 ** 20;

/** A file before and after a commit. It is empty where it is absent, binary or too large. */
export interface FileVersions {
  path: string;
  before: string;
  after: string;
}

/** Where a line of today's file came from. `commit` is undefined for one that is not committed. */
export interface Blamed {
  commit?: string;
  path: string;
  /** In that commit's file, from 0. */
  line: number;
  /** The name of the version before, for `textsOf`. */
  previous?: string;
}

export const rootOf = async (context: Context): Promise<string> =>
  (await git(context, ['rev-parse', '--show-toplevel'])).replace(/\n$/, '');

/** The text of each blob, named by its id or as `COMMIT:PATH`. */
export async function textsOf(context: Context, names: readonly (string | undefined)[]): Promise<string[]> {
  const asked = names.map((name) => `${name === undefined || name.includes('\n') ? '0' : name}\n`).join('');
  const blobs = (await git(context, ['cat-file', '--batch-check'], asked)).split('\n').map((answer) => {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(answer) ?? [];
    return Number(size) <= MOST_TEXT_BYTES ? { id, size: Number(size) } : undefined;
  });
  const ids = blobs.map((blob) => (blob ? `${blob.id}\n` : '')).join('');
  const bytes = await gitBytes(context, ['cat-file', '--batch'], ids);
  let end = -1;
  return names.map((_, at) => {
    if (!blobs[at]) return '';
    const start = bytes.indexOf('\n', end + 1) + 1;
    const text = bytes.subarray(start, (end = start + blobs[at].size));
    return text.includes(0) ? '' : String(text);
  });
}

export async function versionsIn(context: Context, commit: string): Promise<FileVersions[]> {
  const args = [...SHOW, '--format=', '--raw', '--no-abbrev', '-z', checkedRevision(commit), '--'];
  const changes = Array.from(
    (await git(context, args)).matchAll(/:\d+ \d+ (\w+) (\w+) (?:[RC]\d+\0[^\0]+|\w+)\0([^\0]+)\0/g),
  );
  const texts = await textsOf(
    context,
    changes.flatMap((change) => change.slice(1, 3)),
  );
  return changes.map((change, at) => ({
    path: change[3]!,
    before: texts[2 * at]!,
    after: texts[2 * at + 1]!,
  }));
}

/** Git quotes a name as C would, which for all but the rarest is also JSON. */
const unquoted = (name: string): string =>
  /^"(?:[^"\\]|\\["\\nt])*"$/.test(name) ? (JSON.parse(name) as string) : name;

/** Undefined for a file that git has never been told of. `first` and `last` count from 1. */
export async function blame(
  root: Context,
  path: string,
  first: number,
  last: number,
): Promise<Blamed[] | undefined> {
  const args = ['blame', '--line-porcelain', '--no-textconv', '-w', `-L${first},${last}`, '--', path];
  const text = await git(root, args).catch((error: unknown) => {
    if (!(error instanceof AuditError && /no such (?:path|ref)/.test(error.message))) throw error;
  });
  return text
    ?.split(/\n\t[^\n]*\n/)
    .filter(Boolean)
    .map((header) => {
      const [commit = '', line] = header.split(' ', 2);
      const [, parent, oldPath] = /^previous (\w+) (.*)/m.exec(header) ?? [];
      return {
        commit: /^0+$/.test(commit) ? undefined : commit,
        path: unquoted(/^filename (.*)/m.exec(header)![1]!),
        line: Number(line) - 1,
        previous: parent && `${parent}:${unquoted(oldPath!)}`,
      };
    });
}

/** Whether a file holds a line, in a commit or else as it is now. */
export async function holdsLine(
  root: Context,
  path: string,
  line: string,
  commit?: string,
): Promise<boolean> {
  const args = ['grep', '-l', '--no-textconv', '-F', '-f', '-', ...(commit ? [checkedRevision(commit)] : [])];
  return (await git(root, [...args, '--', path], `${line}\n`)) !== '';
}

/** The names that a file has had in the commits that lead here. */
export async function namesOf(root: Context, path: string): Promise<string[]> {
  const args = [
    'log',
    '--ignore-missing',
    '--follow',
    '--format=',
    '--name-status',
    '-z',
    'HEAD',
    '--',
    path,
  ];
  const names = new Set<string>();
  for (const [, kind, old, name] of (await git(root, args)).matchAll(
    /(?:([RC])\d+\0([^\0]+)|\w)\0([^\0]+)\0/g,
  )) {
    names.add(name!);
    // What it was copied from is another file.
    if (kind === 'C') break;
    if (old) names.add(old);
  }
  return [...names];
}
