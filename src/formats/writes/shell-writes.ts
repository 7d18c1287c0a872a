import { writesOfScript } from './script-writes.ts';
import { inFolder } from './paths.ts';
import type { Command } from '../../text/shell.ts';
import { deletion, writesOfPatch, type Hunk, type Write } from './write.ts';

const SUBSTITUTION =
  /(?:^|[;\n])\s*[\d,$]*s([/|#,@:])((?:\\.|(?!\1)[^\\\n])+)\1((?:\\[^]|(?!\1)[^\\\n])*)\1/g;

const operandsOf = (args: readonly string[]): string[] => args.filter((arg) => arg !== '' && arg[0] !== '-');

const inputOf = ({ input, pipedFrom }: Command): string | undefined =>
  input ?? (pipedFrom && printedBy(pipedFrom));

/** What `echo`, `printf` or `cat` prints, where the script says it all. */
function printedBy(command: Command): string | undefined {
  const { program, args } = command;
  const unescaped = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
  if (program === 'tee' || (program === 'cat' && args.every((arg) => arg === '-'))) return inputOf(command);
  if (program === 'echo') {
    const text = args.filter((arg) => !/^-[neE]+$/.test(arg)).join(' ');
    return `${/^-n?e/.test(args[0] ?? '') ? unescaped(text) : text}\n`;
  }
  if (program !== 'printf') return undefined;
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  let text = '';
  do text += unescaped(format).replace(/%[sbd%]/g, (mark) => (mark === '%%' ? '%' : (values.shift() ?? '')));
  while (values.length > 0 && /%[sbd]/.test(format.replaceAll('%%', '')));
  return text;
}

function substitutions({ args }: Command): Write[] {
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

function writesBy(command: Command): Write[] {
  const { program, args, target } = command;
  const input = inputOf(command) ?? '';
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

/** What a script's commands write where their own text says so: a redirection, `tee`, a patch, `sed -i`, a script or `rm`. */
export function shellWrites(commands: readonly Command[]): Write[] {
  let folder = '';
  return commands.flatMap((command) => {
    if (command.program === 'cd') folder = inFolder(folder, command.args[0] ?? '~');
    return writesBy(command)
      .filter(({ path }) => !path.startsWith('/dev/') && !/[*\n]/.test(path))
      .map((write) => ({ ...write, path: inFolder(folder, write.path) }));
  });
}
