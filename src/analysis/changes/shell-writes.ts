import { writesOfScript } from './script-writes.ts';
import { inFolder } from './paths.ts';
import { printedBy, type ShellCommand } from './shell.ts';
import { deletion, writesOfPatch, type Hunk, type Write } from './write.ts';

const SUBSTITUTION =
  /(?:^|[;\n])\s*[\d,$]*s([/|#,@:])((?:\\.|(?!\1)[^\\\n])+)\1((?:\\[^]|(?!\1)[^\\\n])*)\1/g;

const operandsOf = (args: readonly string[]): string[] => args.filter((arg) => arg !== '' && arg[0] !== '-');

function substitutions({ args }: ShellCommand): Write[] {
  if (!args.some((arg) => /^-(?:[0-9a-zE]*i|-in-place)/.test(arg))) return [];
  const plain = (text: string): string => text.replaceAll('\\n', '\n').replace(/\\[b<>]|\\([^])/g, '$1');
  const hunksIn = (program: string): Hunk[] =>
    Array.from(program.matchAll(SUBSTITUTION), ([, , before, after]) => ({
      before: plain(before!.replace(/^\^|\$$/g, '')),
      after: plain(after!),
      isFragment: true,
    }));
  const hunks = args.flatMap(hunksIn);
  const files = operandsOf(args).filter((arg, at) => at > 0 && hunksIn(arg).length === 0);
  return hunks.length === 0 ? [] : files.map((path) => ({ path, hunks }));
}

function writesBy(command: ShellCommand): Write[] {
  const { program, args, input = '', target } = command;
  const [verb = '', ...rest] = program === 'git' ? args : [program, ...args];
  if (verb === 'rm') return rest.includes('--cached') ? [] : operandsOf(rest).map(deletion);
  if (/^(?:apply|patch|apply_?patch)$/.test(verb))
    return rest.some((arg) => /^(?:-R|--(?:reverse|check|dry-run|cached|stat))$/.test(arg))
      ? []
      : writesOfPatch(input || (rest[0] ?? ''));
  if (/^(?:g?sed|perl)$/.test(program)) return substitutions(command);
  if (/^(?:python[\d.]*|node|bun|deno|uv)$/.test(program))
    return writesOfScript(input || (args.at(-1) ?? ''));
  const after = printedBy(command);
  if (after === undefined) return [];
  const isAppend = args.includes('-a') || args.includes('--append');
  const targets = program === 'tee' ? operandsOf(args).map((path) => ({ path, isAppend })) : [];
  return [...targets, ...(target ? [target] : [])].map((to) => ({
    path: to.path,
    hunks: [{ before: to.isAppend ? '' : undefined, after }],
  }));
}

/** What a command writes where its own text says so: a redirection, `tee`, a patch, `sed -i`, a script or `rm`. */
export const shellWrites = (command: ShellCommand): Write[] =>
  writesBy(command)
    .filter(({ path }) => !path.startsWith('/dev/') && !/[*\n]/.test(path))
    .map((write) => ({ ...write, path: inFolder(command.folder, write.path) }));
