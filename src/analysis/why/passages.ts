import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCommit, type Commit } from '../../io/git/commits.ts';
import { blame, MOST_TEXT_BYTES, textsOf, versionsIn, type Blamed } from '../../io/git/files.ts';
import { statInput } from '../../io/paths.ts';
import { groupBy } from '../../model/collections.ts';
import { AuditError, fileError } from '../../model/errors.ts';
import { counted } from '../../text/format.ts';
import { linesIn } from '../changes/session-changes.ts';
import { bareText, difference, type BareText } from './bare-text.ts';
import type { Checkout, Target } from './target.ts';

/** Lines whose author is sought, in the version of their file that brought them. Lines count from 0. */
export interface Passage {
  /** From the root of the repository. */
  path: string;
  /** Undefined for what is not committed. */
  commit?: Commit;
  source: string;
  text: BareText;
  /** A line comes again for each blank one that it stands for. */
  sought: number[];
  /** All that came with them, and the bare lines that went. */
  added: ReadonlySet<number>;
  removed: string[];
  /** The bare text that they changed, unless it was only laid out anew. */
  earlier: string;
  /** The lines were taken out, so `text` is the version before, and edits are read backwards. */
  isRemoval?: boolean;
}

/** Package managers write these. */
const LOCK_FILE = /(?:\.lockb?|[-.]lock\.\w+|(?:^|\/)go\.sum)$/;

function compared(
  path: string,
  before: string,
  source: string,
): Omit<Passage, 'sought'> & { reversed: () => Omit<Passage, 'sought'> } {
  const [old, text] = [bareText(before), bareText(source)];
  const { added, removed } = difference(old, text);
  const linesOf = ({ lines }: BareText, numbers: Set<number>): string[] =>
    Array.from(numbers, (at) => lines[at]!);
  return {
    path,
    source,
    text,
    added,
    removed: linesOf(old, removed),
    earlier: old.joined,
    reversed: () => ({
      path,
      source: before,
      text: old,
      added: removed,
      removed: linesOf(text, added),
      earlier: text.joined,
      isRemoval: true,
    }),
  };
}

/** What a commit added and what it removed, without the lines that it only moved or laid out anew. */
export async function passagesOfCommit(
  checkout: Checkout,
  commit: Commit,
): Promise<Record<'added' | 'removed', Passage[]>> {
  const files = (await versionsIn(checkout, commit.hash))
    .filter(({ path }) => !LOCK_FILE.test(path))
    .map(({ path, before, after }) => compared(path, before, after));
  const unmoved = (sides: Omit<Passage, 'sought'>[]): Passage[] => {
    const gone = new Set(sides.flatMap(({ removed }) => removed));
    return sides
      .map((side) => ({
        ...side,
        commit,
        sought: [...side.added].filter((at) => !gone.has(side.text.lines[at]!)),
      }))
      .filter(({ sought }) => sought.length > 0);
  };
  return { added: unmoved(files), removed: unmoved(files.map((file) => file.reversed())) };
}

function readText(path: string, name: string): string {
  if ((statInput(path)?.size ?? 0) > MOST_TEXT_BYTES)
    throw new AuditError(`${name} is over ${MOST_TEXT_BYTES / 2 ** 20} MB, too large to trace by line`);
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw fileError('read', name, error);
  }
}

/** A line with nothing to match, such as a blank one, goes with a new one beside it. */
function standIn({ text, added }: Omit<Passage, 'sought'>, line: number): number {
  if (text.lines[line]) return line;
  const nearest = (step: number): number => {
    let at = line;
    while (text.lines[at] === '') at += step;
    return at;
  };
  return [nearest(-1), nearest(1)].find((at) => added.has(at)) ?? line;
}

/** Some lines of a file as it is now, by the commit that last changed each. */
export async function passagesOfLines({
  checkout,
  path,
  first,
  last,
}: Extract<Target, { type: 'lines' }>): Promise<Passage[]> {
  const now = readText(join(checkout.cwd, path), path);
  if (now.includes('\0')) throw new AuditError(`${path} is not UTF-8 text, so its lines cannot be traced`);
  const count = linesIn(now).length;
  if (first > count) throw new AuditError(`${path} has only ${counted(count, 'line')}`);
  const end = Math.min(last, count);
  const blamed: Blamed[] =
    (checkout.hasGit ? await blame(checkout, path, first, end) : undefined) ??
    Array.from({ length: end - first + 1 }, (_, at) => ({ path, line: first - 1 + at }));
  const passages: Passage[] = [];
  for (const lines of groupBy(blamed, (line) => `${line.commit} ${line.path}`).values()) {
    const { commit: hash, path: name, previous } = lines[0]!;
    const [commit, [before = '', after = '']] = await Promise.all([
      hash === undefined ? undefined : readCommit(checkout, hash),
      hash || previous ? textsOf(checkout, [previous, hash && `${hash}:${name}`]) : [],
    ]);
    const file = compared(name, before, hash ? after : now);
    const sought = lines.map(({ line }) => standIn(file, line));
    // Diffs differ on which of two like lines is the new one, so a change next to a line counts too.
    const isChanged = sought.some((line) => [-1, 0, 1].some((step) => file.added.has(line + step)));
    const earlier = isChanged ? file.earlier : '';
    passages.push({ ...file, commit, sought, earlier, added: new Set([...file.added, ...sought]) });
  }
  return passages;
}
