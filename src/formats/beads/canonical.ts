import { CANONICAL_TIME } from '../../model/time.ts';
import { INDEXED_EXTRA_KEYS } from './step.ts';

const NAME = String.raw`[ !#-\[\]-~]+`;
const NAME_OR_EMPTY = NAME.replace('+', '*');
const INTEGER = String.raw`(?:0|-?[1-9]\d{0,14})`;

const optional = (key: string, value: string): string => `(?:,"${key}":"${value}")?`;

const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
const TEXT = String.raw`${PLAIN}(?:\\(?:["/bfnrt]|\\(?!u)|u00[01][0-9a-f])${PLAIN})*`;
const UNINDEXED = String.raw`"(?!(?:${INDEXED_EXTRA_KEYS.join('|')})")\w+":(?:"${TEXT}"|${INTEGER}|true|false|null)`;
const CHANGE = `"field":"${NAME}","new_value":"${NAME_OR_EMPTY}","old_value":"${NAME_OR_EMPTY}"${optional('reason', TEXT)}`;

const LINE = new RegExp(
  `\\{"id":"${NAME}","kind":"[a-z_]+","created_at":"${CANONICAL_TIME}"` +
    optional('actor', NAME) +
    optional('issue_id', NAME) +
    optional('model', NAME) +
    optional('prompt', TEXT) +
    optional('response', TEXT) +
    optional('error', TEXT) +
    optional('tool_name', NAME) +
    `(?:,"exit_code":${INTEGER})?` +
    optional('parent_id', NAME) +
    optional('label', NAME) +
    optional('reason', TEXT) +
    `(?:,"extra":\\{(?:${CHANGE}|${UNINDEXED}(?:,${UNINDEXED})*)\\})?` +
    String.raw`\}\r?\n`,
  'y',
);

/** Whether a line, decoded as latin1, is exactly as bd writes one, with nothing in `extra` for the index but a change. */
export function isCanonical(text: string, start: number): boolean {
  LINE.lastIndex = start;
  return LINE.test(text);
}
