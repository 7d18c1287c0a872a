import { parse } from 'shell-quote';
import { memoised } from './memo.ts';

/** A program that a script runs, without whatever merely starts it. */
export interface Command {
  /** Without its folder. */
  program: string;
  args: string[];
  /** The `NAME=value` words that it runs with. */
  variables: string[];
  /** A here-document or here-string that it is given. */
  input?: string;
  /** The command whose output it reads. */
  pipedFrom?: Command;
  /** Where its output is redirected. */
  target?: { path: string; isAppend: boolean };
}

interface Words extends Pick<Command, 'input' | 'target'> {
  words: string[];
  isPiped?: boolean;
}

const LONGEST_SCRIPT = 100_000;
/** Longer ones are not filled in, since each could double the last. */
const LONGEST_VARIABLE = 1000;
const DEEPEST_SHELL = 3;
const HEREDOC =
  /(?<!<)<<-?[ \t]{0,8}(['"]?)\\?(\w[\w-]{0,79})\b\1([^\n]*)(?:\n|$)([^]*?)(?:^[ \t]*\2(?=\r?$|\))|(?![^]))/gm;
const DOCUMENT = /\0(\d+)\0/;
const QUOTED_COMMENT_OR_BREAK =
  /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|(?<=^|\s)#[^\n]*|\d?>&\d|(?<=\s)2>>? *[^\s;|&]+|(?<=\s)\d(?=[<>])|\|\s*\n|\r?\n/g;
const REDIRECTION = /^(?:&?>>?|>[&|]|<[&>]?|<<<)$/;
const VARIABLE = /^\w+=/;
const KEYWORD = /^(?:do|then|else|elif|if|while|until|!|\{)$/;

/** Programs that start another, with those of their options that take a value. */
const STARTERS: ReadonlyMap<string, string[]> = new Map(
  Object.entries({
    'time,nohup,exec,command,rtk,caffeinate,xvfb-run,stdbuf,bunx,pnpx,uvx,corepack': '',
    'env,sudo,nice': '-u -C -n -g',
    'timeout,gtimeout': '-s -k',
    xargs: '-I -n -P -L',
    'npx,npm exec,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x': '-p --package',
    'uv run': '--with --extra --group --project --directory --package --python -p --env-file',
    'poetry run,pipenv run,pdm run,hatch run,pixi run,rye run,pipx run,bundle exec': '',
    'conda run,micromamba run': '-n -p',
    'coverage run': '',
  }).flatMap(([names, valued]) => names.split(',').map((name) => [name, valued.split(' ')] as const)),
);
/** These take what they like up to a `--`. */
const DASHED_STARTER = /^(?:mise (?:exec|x)|dotenvx? \S+|doppler run|op run|kubectl exec)$/;

function flattened(text: string): string {
  if (text[0] === '|') return '| ';
  if (text === '\n' || text === '\r\n') return ' ; ';
  return text === '\\\n' || /^[#\d>]/.test(text) ? ' ' : text;
}

/** shell-quote knows neither line breaks nor here-documents, so those go first. */
function simpleCommands(script: string): Words[] {
  const documents: string[] = [];
  const variables = new Map<string, string>();
  const flat = script
    .replaceAll('\0', '')
    .replace(HEREDOC, (...[, , , rest, text]) => `<<< \0${documents.push(text) - 1}\0 ${rest}`)
    .replace(QUOTED_COMMENT_OR_BREAK, flattened);
  const commands: Words[] = [{ words: [] }];
  let redirection = '';
  const take = (command: Words, written: string): void => {
    const word =
      variables.size > 0
        ? written.replace(/\$(\w+)/g, (whole, name: string) => variables.get(name) ?? whole)
        : written;
    const document = documents[Number(DOCUMENT.exec(word)?.[1])];
    if (redirection === '<<<') command.input = document ?? `${word}\n`;
    else if (redirection.includes('>')) command.target = { path: word, isAppend: redirection.endsWith('>>') };
    else if (redirection === '') {
      const isAssignment = VARIABLE.test(word) && command.words.every((earlier) => VARIABLE.test(earlier));
      if (isAssignment && word.length < LONGEST_VARIABLE)
        variables.set(word.slice(0, word.indexOf('=')), word.replace(VARIABLE, ''));
      // A here-document inside a word is that of `"$(cat <<EOF …)"`.
      command.words.push(VARIABLE.test(word) ? word : (document ?? word));
    }
  };
  try {
    for (const entry of parse(flat, (name) => `$${name}`)) {
      const written = typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : undefined;
      const operator = typeof entry === 'object' && 'op' in entry ? entry.op : '';
      if (written !== undefined) take(commands.at(-1)!, written);
      else if (!REDIRECTION.test(operator)) commands.push({ words: [], isPiped: /^\|&?$/.test(operator) });
      redirection = REDIRECTION.test(operator) ? operator : '';
    }
  } catch {
    // A substitution that the parser refuses leaves the script unread, which is better than a guess.
  }
  return commands;
}

const nameOf = (word = ''): string => word.slice(word.lastIndexOf('/') + 1);

/** The place of the word after the starter that stands at `at`, or `at` if none does. */
function pastStarter(words: readonly string[], at: number): number {
  const [one, two] = [nameOf(words[at]), `${nameOf(words[at])} ${words[at + 1]}`];
  if (VARIABLE.test(words[at]!) || KEYWORD.test(words[at]!)) return at + 1;
  if (DASHED_STARTER.test(two)) return words.indexOf('--', at) + 1 || at;
  if (/^python[\d.]* -m$/.test(two)) return at + 2;
  const valued = STARTERS.get(two) ?? STARTERS.get(one);
  // `command -v` only says where a program is.
  if (!valued || /^command -v$/i.test(two)) return at;
  let next = at + (STARTERS.has(two) ? 2 : 1);
  while (/^(?:-|[\d.]+[smh]?$)/.test(words[next] ?? '')) next += valued.includes(words[next]!) ? 2 : 1;
  return next;
}

function commandsAt(script: string, depth: number): Command[] {
  const commands: Command[] = [];
  for (const { words, isPiped, input, target } of simpleCommands(script.slice(0, LONGEST_SCRIPT))) {
    let at = 0;
    for (let next; at < words.length && (next = pastStarter(words, at)) > at;) at = next;
    if (at >= words.length) continue;
    const [program, args] = [nameOf(words[at]), words.slice(at + 1)];
    const inner = /^(?:ba|z|da)?sh$/.test(program) ? args.findIndex((arg) => /^-[a-z]*c$/.test(arg)) : -1;
    if (inner >= 0 && depth < DEEPEST_SHELL) commands.push(...commandsAt(args[inner + 1] ?? '', depth + 1));
    else {
      const variables = words.slice(0, at).filter((word) => VARIABLE.test(word));
      commands.push({
        program,
        args,
        variables,
        input,
        target,
        pipedFrom: isPiped ? commands.at(-1) : undefined,
      });
    }
  }
  return commands;
}

/**
 * What a shell script runs, with its own variables filled in, through chains, pipes, loops and `bash -c`. Quoted text
 * and comments run nothing. Several fields and signals ask about one script in turn.
 */
export const commandsRunBy = memoised((script): readonly Command[] => commandsAt(script, 0), 1);
