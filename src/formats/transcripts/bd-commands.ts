import { parse } from 'shell-quote';

/** What one `bd` or `br` command does to one issue. */
export interface BdAction {
  issue: string;
  /** The command's first words, such as `bd close`. */
  verb: string;
  /** The new value of each field that it sets; `*` where the command does not say. */
  changes: Record<string, string>;
}

const MENTIONS_BD = /\bb[dr]\s/;
const ISSUE_ID = /^[A-Za-z0-9][\w.]*(?:-[\w.]+)+$/;
const HEREDOC = /<<-?[ \t]*(['"]?)(\w+)\1([^\n]*)\n[^]*?(?:\n[ \t]*\2(?=\n|$)|$)/g;
const QUOTED_COMMENT_OR_BREAK = /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|(?<=^|\s)#[^\n]*|\n/g;
const PREFIXES = /^(?:\w+=.*|\d+[sm]?|do|then|else|if|time|timeout|env|command|exec|sudo|npx|rtk|!|\{)$/s;
const SWITCHES =
  /^(?:-[fqv]|--(?:json|force|claim|quiet|verbose|continue|suggest-next|long|short|refs|children|thread|sandbox|readonly|no-.*))$/;
const LONGEST_COMMAND = 100_000;

/** These take any number of ids; the others one, and then text that may look like another. */
const TAKES_MANY = /^(?:show|view|update|close|done|reopen|defer|undefer|delete|dep)$/;
const TAKES_ONE = /^(?:comments?|label|tag|note|assign|priority|edit|claim|children|history|set-state)$/;
const FIELD_FLAGS: Record<string, string> = {
  '--status': 'status',
  '-s': 'status',
  '--assignee': 'assignee',
  '-a': 'assignee',
  '--priority': 'priority',
  '-p': 'priority',
};
const VERB_STATUS: Record<string, string> = {
  close: 'closed',
  done: 'closed',
  reopen: 'open',
  undefer: 'open',
  defer: 'deferred',
  claim: 'in_progress',
};

/** The words of each simple command. shell-quote knows neither line breaks nor here-documents, so those go first. */
function simpleCommands(script: string): string[][] {
  const flat = script
    .replace(HEREDOC, '$3')
    .replace(QUOTED_COMMENT_OR_BREAK, (text) =>
      text === '\n' ? ' ; ' : text === '\\\n' || text[0] === '#' ? ' ' : text,
    );
  const commands: string[][] = [[]];
  try {
    for (const word of parse(flat, (name) => `$${name}`)) {
      if (typeof word === 'string') commands.at(-1)!.push(word);
      else if (!('pattern' in word)) commands.push([]);
    }
  } catch {
    // A substitution that the parser refuses leaves the call unlinked, which is better than a guess.
  }
  return commands;
}

function actionsOf(program: string, words: readonly string[]): BdAction[] {
  const positionals: string[] = [];
  const changes: Record<string, string> = {};
  for (let at = 0; at < words.length; at++) {
    const [, flag, inline] = /^(-[^=\s]+)(?:=(.*))?$/s.exec(words[at]!) ?? [];
    if (flag === '--help' || flag === '-h' || flag === '--dry-run') return [];
    if (flag === '--claim') Object.assign(changes, { status: 'in_progress', assignee: '*' });
    if (flag === undefined) positionals.push(words[at]!);
    else if (!SWITCHES.test(flag)) changes[FIELD_FLAGS[flag] ?? ''] = inline ?? words[++at] ?? '';
  }
  const [verb = '', ...operands] = positionals;
  if (!TAKES_MANY.test(verb) && !TAKES_ONE.test(verb)) return [];
  const ids = operands.filter((word) => ISSUE_ID.test(word)).slice(0, TAKES_ONE.test(verb) ? 1 : undefined);
  const { '': _, ...updated } = changes;
  const sets = verb === 'update' ? updated : {};
  if (VERB_STATUS[verb]) sets.status = VERB_STATUS[verb];
  if (verb === 'assign' || verb === 'priority')
    sets[verb === 'assign' ? 'assignee' : verb] = operands[1] ?? '';
  sets.priority &&= sets.priority.replace(/^p/i, '');
  return ids.map((issue) => ({ issue, verb: `${program} ${verb}`, changes: sets }));
}

/** Everything that a shell script does to Beads issues, through chains, loops and `bash -c`. */
export function bdActionsIn(script: string): BdAction[] {
  if (!MENTIONS_BD.test(script)) return [];
  const loops = new Map<string, string[]>();
  return simpleCommands(script.slice(0, LONGEST_COMMAND)).flatMap((words) => {
    const [first = '', ...rest] = words.slice(
      Math.max(
        0,
        words.findIndex((word) => !PREFIXES.test(word)),
      ),
    );
    const program = first.replace(/.*\//, '');
    if (program === 'for' && rest[1] === 'in') loops.set(`$${rest[0]}`, rest.slice(2));
    if (/^(?:ba|z)?sh$/.test(program) && /^-\w*c$/.test(rest[0] ?? '')) return bdActionsIn(rest[1] ?? '');
    return program === 'bd' || program === 'br'
      ? actionsOf(
          program,
          rest.flatMap((word) => loops.get(word) ?? word),
        )
      : [];
  });
}

/** `bd create` names its issue only in what it prints. */
function issuesCreatedBy(commands: readonly string[], output: string | undefined): string[] {
  if (!output?.includes('Created') || !commands.some((command) => /\bb[dr] (?:create|new)\b/.test(command)))
    return [];
  return Array.from(
    output.matchAll(/^\W{0,3}Created(?: issue)?:? ([\w.]+(?:-[\w.]*\w)+)/gm),
    ([, issue]) => issue!,
  );
}

export const runsBd = (script: string): boolean => MENTIONS_BD.test(script);

/** The issues that a call names, in its commands or in what they print. */
export function issuesOfCall(commands: readonly string[], output: string | undefined): string[] {
  return [...commands.flatMap(bdActionsIn).map(({ issue }) => issue), ...issuesCreatedBy(commands, output)];
}
