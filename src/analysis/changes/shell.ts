import { posix } from 'node:path';
import { parse, type ParseEntry } from 'shell-quote';
import { inFolder } from './paths.ts';

/** One simple command of a script. */
export interface ShellCommand {
  program: string;
  args: string[];
  /** Its here-document, or what the command before it pipes in, where that is known. */
  input?: string;
  /** Where its output is redirected. */
  target?: { path: string; isAppend: boolean };
  /** Where `cd` has led, from the folder that the script began in. */
  folder: string;
}

const HEREDOC =
  /(?<!<)<<-?[ \t]*(['"]?)\\?([\w-]+)\1([^\n]*)\n?([^]*?)(?:(?<=\n)[ \t]*(\2)(?=\r?\n|\)|$)|$)/g;
const DOCUMENT = /\0(\d+)\0/;
const QUOTED_OR_NOISE =
  /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|(?<=^|\s)#[^\n]*|\d?>&\d|(?<=\s)2>>?\s*[^\s;|&]+|\n/g;
const PREFIX = /^(?:\w+=.*|do|then|else|if|time|env|command|exec|sudo|rtk|!|\{)$/s;

/** What `echo`, `printf` or `cat` prints, where the script says it all. */
export function printedBy({ program, args, input }: ShellCommand): string | undefined {
  const unescaped = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
  if (program === 'tee' || (program === 'cat' && args.every((arg) => arg === '-'))) return input;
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

/** shell-quote knows neither line breaks nor here-documents, so those go first, and leave a numbered mark. */
function tokensOf(script: string, documents: string[]): ParseEntry[] {
  const flat = script
    .replaceAll('\0', '')
    .replace(HEREDOC, (...[whole, , , rest, body, end]: string[]) =>
      end ? ` \0${documents.push(body!) - 1}\0 ${rest}` : whole!,
    )
    .replace(QUOTED_OR_NOISE, (text) =>
      text === '\n' ? ' ; ' : /^(?:['"]|\\[^\n])/.test(text) ? text : ' ',
    );
  try {
    return parse(flat, (name) => `$${name}`);
  } catch {
    // A substitution that the parser refuses leaves the script unread, which is better than a guess.
    return [];
  }
}

/** The simple commands of a script, in order, with its own variables filled in. */
export function shellCommands(script: string): ShellCommand[] {
  const [documents, commands, variables] = [[] as string[], [] as ShellCommand[], new Map<string, string>()];
  let command: ShellCommand = { program: '', args: [], folder: '' };
  let redirection = '';
  for (const token of [...tokensOf(script, documents), { op: ';' }]) {
    if (typeof token !== 'string' && 'op' in token && !('pattern' in token)) {
      redirection = /^[<>]+$/.test(token.op) ? token.op : '';
      if (redirection) continue;
      if (command.program) commands.push(command);
      const { program, args, folder } = command;
      const input = token.op === '|' ? printedBy(command) : undefined;
      command = {
        program: '',
        args: [],
        input,
        folder: program === 'cd' ? inFolder(folder, args[0] ?? '~') : folder,
      };
      continue;
    }
    const written = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : '';
    const word = written.replace(/\$(\w+)/g, (whole, name: string) => variables.get(name) ?? whole);
    const document = documents[Number(DOCUMENT.exec(word)?.[1])];
    if (document !== undefined && /^\0\d+\0$/.test(word)) command.input = document;
    else if (redirection === '<<<') command.input = `${word}\n`;
    else if (redirection[0] === '>') command.target = { path: word, isAppend: redirection === '>>' };
    else if (redirection) command.input = undefined;
    // A here-document inside a word is that of `"$(cat <<EOF …)"`.
    else if (command.program) command.args.push(document ?? word);
    else if (!PREFIX.test(word)) command.program = posix.basename(word);
    else if (word.includes('=')) variables.set(word.slice(0, word.indexOf('=')), word.replace(/^\w+=/, ''));
    redirection = '';
  }
  return commands.flatMap((one) =>
    /^(?:ba|z)?sh$/.test(one.program) && /^-\w*c$/.test(one.args[0] ?? '')
      ? shellCommands(one.args[1] ?? '')
      : one,
  );
}
