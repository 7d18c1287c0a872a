import type { Command } from '../text/shell.ts';

export interface GitCommand {
  verb: string;
  /** Each by itself and without its value: `-fd` is `-f` and `-d`. */
  options: string[];
  operands: string[];
}

const VALUED_BEFORE_VERB = /^(?:-[cC]|--(?:git-dir|work-tree|namespace))$/;
/** By verb, the options whose value may look like another option. */
const VALUED =
  /^(?:(?:commit|merge) (?:-[mFCc]|--message|--file)|clean (?:-e|--exclude)|push (?:-o|--push-option))$/;

/** Nothing for another program, or for a git command that only tells what it would do. */
export function asGit({ program, args }: Command): GitCommand | undefined {
  if (program !== 'git') return undefined;
  let at = 0;
  while (args[at]?.startsWith('-')) at += VALUED_BEFORE_VERB.test(args[at]!) ? 2 : 1;
  const git: GitCommand = { verb: args[at] ?? '', options: [], operands: [] };
  const takesValue = (option: string): boolean => VALUED.test(`${git.verb} ${option}`);
  for (let isPastOptions = false; ++at < args.length;) {
    const arg = args[at]!;
    if (isPastOptions || !arg.startsWith('-')) git.operands.push(arg);
    else if (arg === '--') isPastOptions = true;
    else if (arg.startsWith('--')) {
      git.options.push(arg.split('=')[0]!);
      if (takesValue(arg)) at++;
    } else {
      const letters = Array.from(arg.slice(1), (letter) => `-${letter}`);
      const valued = letters.findIndex(takesValue);
      git.options.push(...letters.slice(0, valued < 0 ? undefined : valued + 1));
      if (valued === letters.length - 1) at++;
    }
  }
  const isTrial =
    has(git, '--dry-run', '--help', '-h') || (has(git, '-n') && /^(?:push|clean)$/.test(git.verb));
  return isTrial ? undefined : git;
}

export const has = ({ options }: GitCommand, ...names: string[]): boolean =>
  names.some((name) => options.includes(name));
