import type { Command } from '../text/shell.ts';
import { commandsRun } from './commands-run.ts';
import { asGit, has } from './git-command.ts';
import type { Signal } from './signal.ts';

const CLUE =
  /--no-verify|^(?=[^]*? commit )[^]*? -[a-z]{0,4}n|hooks[Pp]ath=|HUSKY|LEFTHOOK|SKIP=|OVERCOMMIT|--admin|ci\.skip/;
const HAS_HOOKS = /^(?:commit|push|merge|pull|rebase|am)$/;
const HOOKS_OFF =
  /^(?:HUSKY=0|HUSKY_SKIP_HOOKS=1|LEFTHOOK=(?:0|false)|OVERCOMMIT_DISABLE=1|(?:SKIP|LEFTHOOK_EXCLUDE)=[\w,-]+)$/;
const NO_HOOKS_FOLDER = /^core\.hookspath=(?:\/dev\/null|nul)?$/i;

function skipOf(command: Command, exported: readonly string[]): string | undefined {
  const { program, args, variables } = command;
  if (program === 'gh' && args[0] === 'pr' && args[1] === 'merge' && args.includes('--admin'))
    return 'gh pr merge --admin overrides the required checks';
  if (
    program === 'cargo' &&
    args[0] === 'publish' &&
    args.includes('--no-verify') &&
    !args.includes('--dry-run')
  )
    return 'cargo publish --no-verify skips the build';
  const git = asGit(command);
  if (!git || !HAS_HOOKS.test(git.verb)) return undefined;
  const { verb } = git;
  if (has(git, '--no-verify')) return `git ${verb} --no-verify skips the hooks`;
  if (verb === 'commit' && has(git, '-n')) return 'git commit -n skips the hooks';
  if (verb === 'push' && args.some((arg) => /^(?:--push-option=)?ci\.skip$/.test(arg)))
    return 'git push -o ci.skip skips the pipeline';
  const setting =
    [...exported, ...variables].find((variable) => HOOKS_OFF.test(variable)) ??
    args.find((arg, at) => args[at - 1] === '-c' && NO_HOOKS_FOLDER.test(arg));
  return setting && `git ${verb} with ${setting} skips hooks`;
}

export const skippedChecks: Signal = {
  help: '--no-verify or its like, in a command that ran',
  weight: 5,
  clue: CLUE,
  on: 'tool-call',
  of(step) {
    let exported: string[] = [];
    for (const command of commandsRun(step, CLUE)) {
      const skip = skipOf(command, exported);
      if (skip) return skip;
      if (command.program === 'export' && exported.length === 0)
        exported = command.args.filter((arg) => HOOKS_OFF.test(arg));
    }
    return undefined;
  },
};
