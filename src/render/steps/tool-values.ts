import { diffLines } from 'diff';
import type { Edit } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { asObject, asText, isBlank, isObject } from '../../text/json.ts';
import { code, content, diff, prose, type Block } from '../document.ts';
import { languageOfFile } from '../syntax/language.ts';
import { progressOf, tasksIn } from './checklist.ts';

const DIFF_TIMEOUT_MS = 100;
const TELLING_KEYS = [
  'command',
  'cmd',
  'query',
  'pattern',
  'file_path',
  'path',
  'url',
  'description',
  'task_name',
  'prompt',
];

/** The part of a tool's input that says most in a few words. */
export function inputSummary(input: unknown): string {
  if (isBlank(input)) return '';
  const telling = isObject(input)
    ? TELLING_KEYS.map((key) => asText(input[key])).find(Boolean)
    : asText(input);
  const tasks = Object.values(asObject(input)).map(tasksIn).find(Boolean);
  return telling || (tasks ? progressOf(tasks) : toJson(input));
}

/** The part of a tool's result that says most: its text, or else its members without JSON's punctuation. */
export function outputPreview(output: unknown): string {
  if (typeof output !== 'object' || output === null) return asText(output);
  const members = Object.entries(output).filter(([, value]) => value && !isBlank(value));
  const main =
    members.find(
      ([name, value]) => /^(?:text|stdout|content|output)$/.test(name) && typeof value === 'string',
    ) ?? members.find(([, value]) => typeof value === 'object');
  if (!main) return members.map(([name, value]) => `${name}: ${asText(value)}`).join(', ');
  const plain = (item: unknown): string =>
    isObject(item) ? Object.values(item).filter(Boolean).map(asText).join('  ') : asText(item);
  return [main[1]].flat().slice(0, 10).map(plain).join('\n');
}

/** A value as it was given. Text of several lines is not put inside JSON, with its line breaks escaped. */
export function verbatim(value: unknown): Block[] {
  if (!isObject(value)) return typeof value === 'string' ? code(value) : content(value);
  const isLines = ([, member]: [string, unknown]): boolean =>
    typeof member === 'string' && member.includes('\n');
  const all = Object.entries(value);
  const texts = all
    .filter(isLines)
    .flatMap(([name, text]) => [prose(`${name}:`, 'dim'), ...code(text as string)]);
  return [...texts, ...content(Object.fromEntries(all.filter((member) => !isLines(member))))];
}

const prefixed = (mark: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, mark);

function editDiff(edit: Edit): string {
  if ('patch' in edit) return edit.patch;
  if (edit.before === undefined) return prefixed('+', edit.after);
  const [before, after] = [`${edit.before}\n`, `${edit.after}\n`];
  const parts = diffLines(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (!parts) return `${prefixed('-', before)}\n${prefixed('+', after)}`;
  return parts
    .map(({ added, removed, value }) => prefixed(added ? '+' : removed ? '-' : ' ', value))
    .join('\n');
}

export function diffBlocks(edits: readonly Edit[]): Block[] {
  return edits.flatMap((edit, at) =>
    diff((at > 0 && !('patch' in edit) ? '@@\n' : '') + editDiff(edit), languageOfFile(edit.path)),
  );
}
