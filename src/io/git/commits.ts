import type { Context } from '../paths.ts';
import { checkedRevision, git, PLAIN_PATCH } from './run.ts';

export interface ChangedFile {
  path: string;
  added: number;
  removed: number;
}

export interface Commit {
  hash: string;
  subject: string;
  author: string;
  /** When it was first made, which a rebase keeps, and when it was last rewritten. In milliseconds. */
  authoredAt: number;
  committedAt: number;
  parents: string[];
}

/** The full hash of the commit that each name stands for, or undefined where this clone has no one such. */
export async function resolveCommits(
  context: Context,
  names: readonly string[],
): Promise<(string | undefined)[]> {
  const input = names.map((name) => `${checkedRevision(name)}^{commit}\n`).join('');
  const answers = (await git(context, ['cat-file', '--batch-check=%(objectname)'], input)).split('\n');
  return names.map((_, at) => (/^[0-9a-f]+$/.test(answers[at]!) ? answers[at] : undefined));
}

export async function readCommit(context: Context, revision: string): Promise<Commit> {
  const format = '--format=%H%n%P%n%at%n%ct%n%an%n%s';
  const text = await git(context, ['log', '-1', format, checkedRevision(revision), '--']);
  const [hash = '', parents = '', authored, committed, author = '', subject = ''] = text.split('\n');
  return {
    hash,
    subject,
    author,
    authoredAt: Number(authored) * 1000,
    committedAt: Number(committed) * 1000,
    parents: parents.split(' ').filter(Boolean),
  };
}

/** A merge is shown as what it brought to the branch that it was made on. */
export const SHOW = ['show', '--diff-merges=first-parent', '--find-renames'];

export async function filesOf(context: Context, revision: string): Promise<ChangedFile[]> {
  const args = [...SHOW, '--format=', '--numstat', '-z', '--no-textconv', checkedRevision(revision), '--'];
  // A renamed file has an empty name, and then its old and its new one.
  const files = (await git(context, args)).matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]*\0)?([^\0]+)\0/g);
  return Array.from(files, ([, added, removed, path]) => ({
    path: path!,
    added: Number(added) || 0,
    removed: Number(removed) || 0,
  }));
}

/** A commit as `git show` prints it. It is others' text: mask it, and make its control characters visible. */
export const commitText = (context: Context, revision: string): Promise<string> =>
  git(context, [...SHOW, '--format=medium', '--stat', ...PLAIN_PATCH, checkedRevision(revision), '--']);
