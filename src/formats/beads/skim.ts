import type { Entry } from '../../model/entry.ts';
import { CANONICAL_TIME } from '../../model/time.ts';
import { INDEXED_EXTRA_KEYS } from './step.ts';

const NAME = String.raw`([ !#-\[\]-~]+)`;
const NAME_OR_EMPTY = NAME.replace('+', '*');
const INTEGER = String.raw`-?(?:0|[1-9]\d{0,14})`;

const optional = (key: string, value: string): string => `(?:,"${key}":"${value}")?`;

const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
const TEXT = String.raw`${PLAIN}(?:\\(?:["/bfnrt]|\\(?!u)|u00[01][0-9a-f])${PLAIN})*`;
const UNINDEXED = String.raw`"(?!(?:${INDEXED_EXTRA_KEYS.join('|')}|command|cmd)")\w+":(?:"${TEXT}"|${INTEGER}|true|false|null)`;
const CHANGE = `"field":"${NAME}","new_value":"${NAME_OR_EMPTY}","old_value":"${NAME_OR_EMPTY}"${optional('reason', `(${TEXT})`)}`;

const LINE = new RegExp(
  `\\{"id":"${NAME}","kind":"([a-z_]+)","created_at":"(${CANONICAL_TIME})"` +
    optional('actor', NAME) +
    optional('issue_id', NAME) +
    optional('model', NAME) +
    optional('prompt', TEXT) +
    optional('response', TEXT) +
    optional('error', `(${TEXT})`) +
    optional('tool_name', NAME) +
    `(?:,"exit_code":(${INTEGER}))?` +
    optional('parent_id', NAME) +
    optional('label', NAME) +
    optional('reason', `(${TEXT})`) +
    `(?:,"extra":\\{(?:${CHANGE}|(?:"command":"(${TEXT})"|${UNINDEXED})(?:,${UNINDEXED})*)\\})?` +
    String.raw`\}(?=\r?\n)`,
  'y',
);

/** The text of a string's raw bytes. Being a copy, it does not keep the block that it stood in alive. */
const decoded = (raw: string): string =>
  JSON.parse(`"${/[^ -~]/.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw}"`) as string;

/**
 * A shortcut in front of `JSON.parse` for a line exactly as bd writes it, decoded as latin1. It checks the
 * whole line but keeps only what the index reads, so the result must never be shown. Other lines give undefined,
 * and so does one with a command that `isTelling`, since the index then reads its output too.
 */
export function skim(
  text: string,
  start: number,
  isTelling: (command: string) => boolean,
): Entry | undefined {
  LINE.lastIndex = start;
  const match = LINE.exec(text);
  if (!match) return undefined;
  const command = match[17];
  if (command && isTelling(command.includes('\\') ? decoded(command) : command)) return undefined;

  return {
    id: match[1]!,
    kind: match[2]!,
    created_at: match[3],
    actor: match[4],
    issue_id: match[5],
    model: match[6],
    error: match[7],
    tool_name: match[8],
    exit_code: match[9] === undefined ? undefined : Number(match[9]),
    parent_id: match[10],
    label: match[11],
    reason: match[12] && decoded(match[12]),
    extra:
      match[13] === undefined
        ? undefined
        : {
            field: match[13],
            new_value: match[14],
            old_value: match[15],
            reason: match[16]?.includes('\\') ? decoded(match[16]) : match[16],
          },
  };
}

/** Where the line that `skim` last accepted ends, before its line break. */
export const skimmedTo = (): number => LINE.lastIndex;
