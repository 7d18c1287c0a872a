import type { Action, Step, ToolCall } from '../../model/step.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import { span } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import { code, item, markdown, members, namedValues, prose, section, type Block } from '../document.ts';
import { languageOfFile, type Language } from '../syntax/language.ts';
import { taskBlock, tasksIn } from './checklist.ts';
import { diffBlocks, verbatim } from './tool-values.ts';

/** A command whose whole output is a part of one file. */
const PRINTS_FILE = /^(?:cat|head|tail|sed -n|git show) [^\n;&|<>]*?([\w.-]+)['"]?$/;
const LONGEST_PRINTING = 400;
/** Members of a tool's input in which an agent writes to a person or to another agent. */
const WRITTEN = new Set(['prompt', 'plan', 'message', 'question']);

const optionsWhere = (
  { options = {} }: Action,
  isKept: (value: unknown, name: string) => boolean,
): JsonObject => Object.fromEntries(Object.entries(options).filter(([name, value]) => isKept(value, name)));

function editSections(action: Action): Block[] {
  const paths = new Set(action.edits.map(({ path }) => path));
  return [
    ...section([...paths].join(', ') || 'Edit', diffBlocks(action.edits)),
    // Its texts are in the diff.
    ...namedValues(optionsWhere(action, (value) => typeof value === 'number' || value === true)),
  ];
}

function questionSections({ questions = [] }: Action): Block[] {
  return questions.flatMap(({ text, choices }) =>
    section('Question', [
      ...markdown(text),
      ...choices.map((choice, at) => item(span(`${at + 1}. `, 'dim'), [span(oneLine(choice))])),
    ]),
  );
}

/** What a call asks for, in full. */
export function requestSections({ prompt, body: { action, input } }: Step<ToolCall>): Block[] {
  if (action?.edits.length) return editSections(action);
  if (action?.questions?.length) return questionSections(action);
  if (action && typeof input === 'string' && /\b(?:await|const|let) /.test(input))
    return section('Script', code(input, 'typescript'));
  if (!action?.options) return section('Input', [...verbatim(prompt), ...verbatim(input)]);
  const { commands, reads = [] } = action;
  const isWritten = (value: unknown, name: string): boolean => WRITTEN.has(name) && typeof value === 'string';
  const written = Object.entries(optionsWhere(action, isWritten));
  const others = optionsWhere(
    action,
    (value, name) => !isWritten(value, name) && !tasksIn(value) && !reads.includes(value as string),
  );
  const main = [
    ...section(
      'Command',
      commands.flatMap((command) => code(command, 'bash')),
    ),
    ...section('Reads', commands.length > 0 ? [] : reads.map((path) => prose(path, 'name'))),
    ...section(
      'Plan',
      Object.values(action.options)
        .flatMap((value) => tasksIn(value) ?? [])
        .map(taskBlock),
    ),
  ];
  return [
    ...main,
    ...members(others, main.length > 0 ? undefined : 'Input'),
    ...written.flatMap(([name, text]) =>
      section(name[0]!.toUpperCase() + name.slice(1), markdown(asText(text))),
    ),
  ];
}

function languageOfOutput(
  text: string,
  { commands = [], reads = [] }: Partial<Action>,
): Language | undefined {
  const start = text.slice(0, 4000);
  if (/^(?:diff --git |commit [^]*\ndiff --git )/.test(start)) return 'diff';
  if (/^(?:\{\s*"|\[\s*[{"])/.test(start)) return 'json';
  if (commands.length === 0) return reads.length === 1 ? languageOfFile(reads[0]!) : undefined;
  const [command] = commands;
  const file = commands.length === 1 && command!.length < LONGEST_PRINTING && PRINTS_FILE.exec(command!)?.[1];
  return file ? languageOfFile(file) : undefined;
}

/** What a call gave back: a subagent's report as prose, and a file or a diff in its colours. */
export function outputBlocks({
  response,
  error,
  body: { action, output, spawned },
}: Step<ToolCall>): Block[] {
  if (typeof output !== 'string' || error) return [...verbatim(response), ...verbatim(output)];
  const isProse = spawned || action?.questions?.length;
  return [
    ...verbatim(response),
    ...(isProse ? markdown(output) : code(output, languageOfOutput(output, action ?? {}))),
  ];
}
