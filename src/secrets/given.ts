// The ways in which a text gives a value to a name.
import { matchAt, QUOTE } from './finder.ts';
import type { Form } from './judge.ts';
import { JUDGED_LENGTH, looksChosen, looksRandom, looksStrong } from './looks.ts';
import { type Value, valueAt } from './value.ts';

const SPACE = String.raw`[ \t]{0,40}`;
const BREAK = String.raw`(?:\r?\n|\\n)`;

/** A formatter puts a long quoted value on the next line. A quoted key there is no value. */
const WRAPPED = String.raw`(?:${BREAK}${SPACE}(?=${QUOTE}[^\s"'\\]{1,400}${QUOTE}(?! ?:)))`;

/** What may stand between a name and its value. */
const LINK = new RegExp(
  [
    // `name: X` and then `value: …`, in YAML, JSON or XML
    String.raw`(?<pair>${QUOTE}?,?${BREAK}?${SPACE}${QUOTE}?[Vv]alue${QUOTE}?(?:: ?|=|>)|>\s{0,40}<value>|${QUOTE}? --value[ =]|" \{(?:\s{1,20}(?:type|description|sensitive) [^\n]{1,120}){0,3}\s{1,20}default {1,20}= )`,
    String.raw`(?<block>: [|>]-?${BREAK}${SPACE})`,
    String.raw`(?<sign>${QUOTE}?\]?(?:\*\*)?(?:(?:: ?&?(?:'static )?[A-Za-z]{3,9}| string|\[\])(?= ?= ))?${SPACE}(?:=>|[:?]=|:\*\*|[:=](?![:=]))${SPACE}${WRAPPED}?)`,
    String.raw`(?<element>"?>(?:<!\[CDATA\[)?)`,
    // `setPassword("…")`, `define('PASSWORD', '…')`, `env.PASSWORD || '…'`
    String.raw`(?<call>(?:\(|${QUOTE}, ?|(?:${QUOTE}[)\]])? (?:\|\||\?\?|or) )(?=${QUOTE}))`,
    String.raw`(?<prose>(?: (?:for|of|to|on)(?: [\w.@-]{1,40}){1,3})?(?: (?:is|was|to)(?: now)?:?|:) )`,
    String.raw`(?<space>${QUOTE}?[ \t]{1,40}(?:\| {1,40})?)`,
  ].join('|'),
  'y',
);

const CODE_WORD = /[^\s"'`\\,;<>]*/y;
const URL_WORD = /[^\s"'`\\,;&#<>()]*/y;
const DEFAULT_WORD = /[^\s"'\\}]*/y;
const ELEMENT_TEXT = /[^\s<\]]*/y;
/** It holds any sign, but ends before the next variable in `A=1;B=2` or `A=1&b=2`. */
const SETTING_WORD = /[^]*?(?=[\s"'`\\]|[;&,][A-Za-z_]{2,32}=|$)/y;

/** A name in a text. */
export interface Mention {
  text: string;
  name: string;
  /** The few characters before the name. */
  before: string;
  end: number;
}

type Given = [Value, Form] | undefined;

const isConstant = (name: string): boolean => name === name.toUpperCase();

function inElement({ text, before }: Mention, at: number): Given {
  const value = valueAt(text, at, ELEMENT_TEXT);
  const isClosed = /^(?:<\/|\]\])/.test(text.slice(value.end, value.end + 2));
  return isClosed && /(?:<(?:\w+:)?|(?:key|name)=")$/.test(before) ? [value, 'literal'] : undefined;
}

function inCall({ text, name, before }: Mention, at: number, link: string): Given {
  const value = valueAt(text, at, CODE_WORD);
  if (link === '(')
    return /(?:^|\.)(?:[Ss]et|[Ww]ith)\w*$|\.\w*[Pp]assword$/.test(name) ? [value, 'literal'] : undefined;
  const isInList = link.includes(',') && !/\( ?\\?["']$/.test(before);
  return isInList ? undefined : [value, isConstant(name) ? 'literal' : 'bare'];
}

function afterSpace({ text, name, before }: Mention, at: number, link: string): Given {
  if (isConstant(name) && /(?:\b(?:ENV|ARG|setx?|setenv)|-[gxU]{1,3}) $/.test(before))
    return [valueAt(text, at, SETTING_WORD), 'setting'];
  const value = valueAt(text, at, CODE_WORD);
  const start = value.text.slice(0, JUDGED_LENGTH);
  if (start.startsWith('-')) return undefined;
  if (name.startsWith('-')) return [value, value.isQuoted || looksChosen(start) ? 'setting' : 'bare'];
  const isDirective = /(?:^|\n|\\n)[ \t]*$|\b(?:set|config|with|and) (?:--?\w+ )?(?:\S*[:/])?$/i.test(before);
  if (isDirective || link.includes('|')) return [value, 'bare'];
  // Anywhere else, neither the name nor the value may be a word of the sentence, nor the value a commit.
  const isName = /passw|pw$|[\w.-](?:pass|token|key|secret)$/i.test(name);
  return isName && (looksStrong(start) || looksRandom(start)) && !/^[\da-f]{7,12}$/.test(start)
    ? [value, 'bare']
    : undefined;
}

function afterEquals({ text, name, before }: Mention, at: number): Given {
  if (/[?&]$/.test(before)) return [valueAt(text, at, URL_WORD), 'literal'];
  if (isConstant(name)) return text[at] === '`' ? undefined : [valueAt(text, at, SETTING_WORD), 'setting'];
  const value = valueAt(text, at, CODE_WORD);
  // A flag, or a part of a connection string.
  if (name.startsWith('-') || before.endsWith(';')) return [value, 'setting'];
  return [value, value.isQuoted ? 'literal' : 'bare'];
}

/** The value after a name and how it is given, unless the name was only mentioned. */
export function valueGivenTo(mention: Mention): Given {
  const { text, name, before, end } = mention;
  // `${PASSWORD:-default}` gives a value, and `${PASSWORD:?message}` none.
  if (before.endsWith('${'))
    return /^:[-=]/.test(text.slice(end, end + 2))
      ? [valueAt(text, end + 2, DEFAULT_WORD), 'setting']
      : undefined;
  const link = matchAt(LINK, text, end);
  if (!link) return undefined;
  const at = end + link[0].length;
  const { pair, sign, element, call, prose, space } = link.groups!;
  if (element) return inElement(mention, at);
  if (call) return inCall(mention, at, call);
  if (space) return afterSpace(mention, at, space);
  if (sign === '=') return afterEquals(mention, at);
  const value = valueAt(text, at, CODE_WORD);
  if (prose) return [value, 'bare'];
  // A variable of the environment in YAML, unless a comma shows it to be a member in code.
  if (isConstant(name) && (pair || sign?.trim() === ':') && !/[,;]/.test(text.charAt(value.end)))
    return [value, 'setting'];
  return [value, value.isQuoted ? 'literal' : 'bare'];
}
