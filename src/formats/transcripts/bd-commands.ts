import { commandsRunBy } from '../../text/shell.ts';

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
const SWITCHES =
  /^(?:-[fqv]|--(?:json|force|claim|quiet|verbose|continue|suggest-next|long|short|refs|children|thread|sandbox|readonly|no-.*))$/;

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
  return commandsRunBy(script).flatMap(({ program, args }) => {
    if (program === 'for' && args[1] === 'in') loops.set(`$${args[0]}`, args.slice(2));
    return program === 'bd' || program === 'br'
      ? actionsOf(
          program,
          args.flatMap((word) => loops.get(word) ?? word),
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
