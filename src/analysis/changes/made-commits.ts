import { escapeRegExp } from '../../text/visible.ts';
import type { Command } from '../../text/shell.ts';

/** A commit that a call made. A quiet one has no hash, and one that reuses a message may have no subject. */
export interface MadeCommit {
  hash?: string;
  subject: string;
  isAmendment: boolean;
}

/** A script's output may be JSON, with its line breaks escaped. */
const ANNOUNCEMENT =
  /(?<=^|\\n|")\[(?:detached HEAD|[^\s\]]+)(?: \(root-commit\))? ([0-9a-f]{7,40})\] (.*?)(?=\\[rn]|$)/gm;
const NOT_MADE =
  /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error):|hook.*(?:failed|exit)/im;

/** The first word that is neither an option nor the value of one. */
const verbOf = ({ program, args }: Command): string | undefined =>
  program === 'git'
    ? args.find((arg, at) => arg[0] !== '-' && !/^-[Cc]$/.test(args[at - 1] ?? ''))
    : undefined;

function subjectOf({ args, input }: Command): string {
  const at = args.findIndex((arg) => /^(?:-[a-z]*m|--message)$/.test(arg));
  const inline = args.find((arg) => arg.startsWith('--message='))?.slice('--message='.length);
  return ((at >= 0 ? args[at + 1] : (inline ?? input)) ?? '').trim().split('\n', 1)[0]!;
}

/** The commits that a call's commands made, by what git announced, or else by their own words. */
export function commitsMadeBy(
  commands: readonly Command[],
  output: string,
  hasFailed: boolean,
): MadeCommit[] {
  const making = commands.filter((command) => /^(?:commit|cherry-pick|revert)$/.test(verbOf(command) ?? ''));
  if (making.length === 0) return [];
  const isAmendment = making.every(({ args }) => args.includes('--amend'));
  const announced = Array.from(output.matchAll(ANNOUNCEMENT), ([, hash, subject]) => ({
    hash,
    subject: subject!,
    isAmendment,
  }));
  if (announced.length > 0) return announced;
  return making.flatMap((command) => {
    const subject =
      verbOf(command) === 'commit' && !command.args.includes('--dry-run') ? subjectOf(command) : '';
    if (subject === '') return [];
    const logged = new RegExp(`\\b([0-9a-f]{7,40}) (?:\\(.*?\\) )?${escapeRegExp(subject.slice(0, 200))}`);
    const hash = logged.exec(output)?.[1];
    return !hash && (hasFailed || NOT_MADE.test(output))
      ? []
      : { hash, subject, isAmendment: command.args.includes('--amend') };
  });
}
