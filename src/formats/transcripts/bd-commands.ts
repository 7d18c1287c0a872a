import type { ToolCall } from '../../model/step.ts';
import { asText } from '../../text/json.ts';
import { commandsRunBy } from '../../text/shell.ts';
import { issuesPrintedIn } from './bd-output.ts';
import { bdCommandOf } from './bd-tools.ts';

/** What one `bd` or `br` command does to one issue. */
export interface BdAction {
  issue: string;
  /** The command's first words, such as `bd close`. */
  verb: string;
  /** The new value of each field that it sets; `*` where the command does not say. */
  changes: Record<string, string>;
}

const MENTIONS_BD = /\bb[dr]\s/;
const CREATES = /\b(b[dr]) (?:create|new|q)\b/;
const PRINTS_OTHERS = /\bb[dr] (?:list|ready|show|search|blocked)\b[^|\n;&]*(?:$|[\n;&])/;
const ISSUE_ID = /^[A-Za-z0-9][\w.]*(?:-[\w.]+)+$/;
const SWITCHES =
  /^(?:-[fqv]|--(?:json|robot|global|force|claim|claim-next|all|quiet|verbose|continue|suggest-next|long|short|refs|children|thread|sandbox|readonly|no-.*))$/;
/** Stands for an issue that a command does not spell out: a variable, a substitution, a pipe, or the last one touched. */
const UNNAMED = '';
const SHORT_ID = /^[a-z\d]{2,8}(?:\.\d+)*$/;
const ASSIGNMENT = /(?:^|[\s;&])(\w+)=["']?([\w.-]+)["']?(?=[\s;&]|$)/g;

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

/** Quoting that shell-quote does not know, and substitutions, which would split the command that they stand in. */
const ANSI_QUOTE_OR_SUBSTITUTION = /\$'(?:[^'\\]|\\[^])*'|\$\((?![^()]*\bb[dr]\s)[^()]*\)/g;

function actionsOf(program: string, words: readonly string[]): BdAction[] {
  const positionals: string[] = [];
  const changes: Record<string, string> = {};
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    const [, flag, inline] = /^(-[aps])=?(.+)$/s.exec(word) ?? /^(-[^=\s]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag === '--help' || flag === '-h' || flag === '--dry-run') return [];
    if (flag === '--claim') Object.assign(changes, { status: 'in_progress', assignee: '*' });
    if (flag === undefined) positionals.push(word);
    else if (!SWITCHES.test(flag)) changes[FIELD_FLAGS[flag] ?? ''] = inline ?? words[++at] ?? '';
  }
  const [verb = '', ...operands] = positionals;
  if (!TAKES_MANY.test(verb) && !TAKES_ONE.test(verb)) return [];
  // `done` takes its reason as a word after the issue.
  const isSingle = TAKES_ONE.test(verb) || (verb === 'done' && !/\d/.test(operands.at(-1) ?? ''));
  const named = operands.filter((word) => ISSUE_ID.test(word)).slice(0, isSingle ? 1 : undefined);
  const hasOthers =
    operands.length === 0 ||
    operands.some((word) => word.includes('$') || word === '{}' || SHORT_ID.test(word));
  const ids = hasOthers && !(isSingle && named.length > 0) ? [...named, UNNAMED] : named;
  const { '': _, ...updated } = changes;
  const sets = verb === 'update' ? updated : {};
  if (VERB_STATUS[verb]) sets.status = VERB_STATUS[verb];
  if (verb === 'assign' || verb === 'priority')
    sets[verb === 'assign' ? 'assignee' : verb] = operands[1] ?? '';
  sets.priority &&= sets.priority.replace(/^p/i, '');
  return ids.map((issue) => ({ issue, verb: `${program} ${verb}`, changes: sets }));
}

/** Everything that a shell script does to Beads issues, through chains, loops and `bash -c`. */
function actionsIn(script: string): BdAction[] {
  if (!MENTIONS_BD.test(script)) return [];
  const variables = new Map(
    Array.from(script.matchAll(ASSIGNMENT), ([, name, value]) => [`$${name}`, [value!]]),
  );
  return commandsRunBy(script.replace(ANSI_QUOTE_OR_SUBSTITUTION, '$$_')).flatMap(({ program, args }) => {
    if (program === 'for' && args[1] === 'in') variables.set(`$${args[0]}`, args.slice(2));
    const words = args.flatMap((word) => variables.get(word) ?? word);
    return program === 'bd' || program === 'br' ? actionsOf(program, words) : [];
  });
}

/** Those of a call's commands that run `bd`, or the command that it amounts to. */
export const bdScriptsOf = (tool: string, input: unknown, commands: readonly string[]): string[] =>
  commands.length > 0 ? commands.filter((script) => MENTIONS_BD.test(script)) : bdCommandOf(tool, input);

const isChange = ({ changes }: BdAction): boolean => Object.values(changes).some(Boolean);

/** What a call's scripts do to issues. Where a command leaves one unnamed, what it printed says which. */
export function bdActionsOfScripts(commands: readonly string[], output = ''): BdAction[] {
  const actions = commands.flatMap(actionsIn);
  const named = actions.filter(({ issue }) => issue !== UNNAMED);
  const unnamed = actions.filter((action) => action.issue === UNNAMED && isChange(action));
  const script = commands.join('\n');
  const creator = CREATES.exec(script)?.[1];
  if (!creator && unnamed.length === 0) return named;
  const printed = issuesPrintedIn(output).flatMap(({ issue, verb }): BdAction[] => {
    // JSON does not say which command printed it.
    if (verb === undefined && PRINTS_OTHERS.test(script)) return [];
    if (creator && (verb ?? 'Created') === 'Created')
      return [{ issue, verb: `${creator} create`, changes: {} }];
    const fits = (action: BdAction): boolean => (verb === 'Closed') === (action.changes.status === 'closed');
    if (verb === 'Created' || named.some((one) => one.issue === issue && isChange(one) && fits(one)))
      return [];
    const action = unnamed.find(fits) ?? unnamed[0];
    return action ? [{ ...action, issue }] : [];
  });
  return [...named, ...printed];
}

export const bdActionsOfCall = ({ tool, input, action, output }: ToolCall): BdAction[] =>
  bdActionsOfScripts(bdScriptsOf(tool, input, action?.commands ?? []), asText(output));
