import { type Finder, type Finding, matchAt, QUOTE } from './finder.ts';
import { type Form, judge } from './judge.ts';
import { JUDGED_LENGTH, looksChosen, looksRandom, looksStrong } from './looks.ts';
import { type Meaning, meaningOf, NAME_CLUES, NAME_HINT } from './names.ts';
import { trimmed, type Value, valueAt } from './value.ts';

const SPACE = String.raw`[ \t]{0,40}`;
const BREAK = String.raw`(?:\r?\n|\\n)`;

/** What may stand between a name and its value. */
const LINK = new RegExp(
  [
    // `name: X` and then `value: …`, in YAML, JSON or XML
    String.raw`(?<pair>${QUOTE}?,?${BREAK}?${SPACE}${QUOTE}?[Vv]alue${QUOTE}?(?:: ?|=|>)|>\s{0,40}<value>|${QUOTE}? --value[ =]|" \{(?:\s{1,20}(?:type|description|sensitive) [^\n]{1,120}){0,3}\s{1,20}default {1,20}= )`,
    String.raw`(?<block>: [|>]-?${BREAK}${SPACE})`,
    String.raw`(?<sign>${QUOTE}?\]?(?:\*\*)?(?:(?:: ?&?(?:'static )?[A-Za-z]{3,9}| string|\[\])(?= ?= ))?${SPACE}(?:=>|[:?]=|:\*\*|[:=](?![:=]))${SPACE})`,
    String.raw`(?<element>"?>(?:<!\[CDATA\[)?)`,
    // `setPassword("…")`, `define('PASSWORD', '…')`, `env.PASSWORD || '…'`
    String.raw`(?<call>(?:\(|${QUOTE}, ?|(?:${QUOTE}[)\]])? (?:\|\||\?\?|or) )(?=${QUOTE}))`,
    String.raw`(?<prose>(?: (?:for|of|to|on)(?: [\w.@-]{1,40}){1,3})?(?: (?:is|was|to)(?: now)?:?|:) )`,
    String.raw`(?<space>${QUOTE}?[ \t]{1,40}(?:\| {1,40})?)`,
  ].join('|'),
  'y',
);

const WORD = new RegExp(NAME_HINT, 'gi');
const NAME_START = /(?<=(?<![\w.-])((?:(?:[Aa][Pp][Ii]|[Aa]ccess|[Ss]ecret|[Ll]icense) )?[\w.-]{0,64}))/y;
const NAME_END = /[\w.-]{0,64}/y;
const CODE_WORD = /[^\s"'`\\,;<>]*/y;
const URL_WORD = /[^\s"'`\\,;&#<>()]*/y;
const DEFAULT_WORD = /[^\s"'\\}]*/y;
const ELEMENT_TEXT = /[^\s<\]]*/y;
/** A call, an index or a generic type, which a password with a bracket in it rarely resembles. */
const CODE =
  /^[&*!@]{0,2}[A-Za-z_$][\w$.?:>-]*!?(?:[([{](?:[\w$.&*-]*(?:$|[([,:=]|[)\]}]+(?:$|[.[({=?!,;]))))/;
/** It holds any sign, but ends before the next variable in `A=1;B=2` or `A=1&b=2`. */
const SETTING_WORD = /[^]*?(?=[\s"'`\\]|[;&,][A-Za-z_]{2,32}=|$)/y;

interface Assignment {
  name: string;
  /** The few characters before the name. */
  before: string;
  link: RegExpExecArray;
}

const isConstant = (name: string): boolean => name === name.toUpperCase();

/** The value after a name and how it is given, unless the name was only mentioned. */
function read(text: string, { name, before, link }: Assignment): [Value, Form] | undefined {
  const at = link.index + link[0].length;
  const { pair, block, sign, element, call, space } = link.groups!;
  if (element) {
    const value = valueAt(text, at, ELEMENT_TEXT);
    const isNamed = /(?:<(?:\w+:)?|(?:key|name)=")$/.test(before);
    return isNamed && /^(?:<\/|\]\])/.test(text.slice(value.end, value.end + 2))
      ? [value, 'literal']
      : undefined;
  }
  // `${PASSWORD:-default}` gives a value, and `${PASSWORD:?message}` none.
  if (before.endsWith('${'))
    return sign && /^:[-=]/.test(text.slice(link.index, link.index + 2))
      ? [valueAt(text, link.index + 2, DEFAULT_WORD), 'setting']
      : undefined;
  if (sign === '=' && /[?&]$/.test(before)) return [valueAt(text, at, URL_WORD), 'literal'];
  if (sign === '=' && isConstant(name) && text[at] === '`') return undefined;
  const isDirective = /(?:^|\n|\\n|\b(?:ENV|ARG|setx?|setenv) |-[gxU]{1,3} )[ \t]*$/.test(before);
  if ((sign === '=' || (space && isDirective)) && isConstant(name))
    return [valueAt(text, at, SETTING_WORD), sign || /\w $/.test(before) ? 'setting' : 'bare'];
  const value = valueAt(text, at, CODE_WORD);
  if (call) {
    const isGiven =
      call === '('
        ? /(?:^|\.)(?:set|with|Set|With)\w*$|\.\w*[Pp]assword$/.test(name)
        : !call.includes(',') || /\( ?\\?["']$/.test(before);
    return isGiven ? [value, isConstant(name) || call === '(' ? 'literal' : 'bare'] : undefined;
  }
  if (space) {
    const isGiven =
      name.startsWith('-') ||
      isDirective ||
      space.includes('|') ||
      /\b(?:set|config|with|and) (?:--?\w+ )?(?:\S*[:/])?$/i.test(before);
    const isPlain = !looksStrong(value.text.slice(0, JUDGED_LENGTH)) && !looksRandom(value.text);
    // Without a sign that it is given, only a name that is not an everyday word counts.
    const isImplied =
      !isPlain &&
      /passw|pw$|[\w.-](?:pass|token|key|secret)$/i.test(name) &&
      !/^[\da-f]{7,12}$/.test(value.text);
    return (isGiven || isImplied) && !value.text.startsWith('-')
      ? [
          value,
          name.startsWith('-') && (value.isQuoted || looksChosen(value.text.slice(0, JUDGED_LENGTH)))
            ? 'setting'
            : 'bare',
        ]
      : undefined;
  }
  if (!sign && !pair && !block) return [value, 'bare'];
  const isSetting =
    isConstant(name) && (pair || sign?.trim() === ':') && !/[,;]/.test(text.charAt(value.end));
  const isConnection = sign === '=' && (name.startsWith('-') || before.endsWith(';'));
  if (isSetting || isConnection) return [value, 'setting'];
  return [value, value.isQuoted ? 'literal' : 'bare'];
}

/** `PWD` is a folder, except in a connection string. */
function meaningAt(name: string, before: string): Meaning | undefined {
  if (before.endsWith('[REDACTED:')) return undefined;
  // So Go reports a test.
  if (name === 'PASS' && before.endsWith('--- ')) return undefined;
  if (/^pwd$/i.test(name) && before.endsWith(';')) return 'password';
  return meaningOf(name);
}

function* find(text: string): Iterable<Finding> {
  for (let from = 0, word; (word = matchAt(WORD, text, from));) {
    const head = matchAt(NAME_START, text, word.index)?.[1] ?? '';
    const tail = matchAt(NAME_END, text, word.index)![0];
    from = word.index + Math.max(1, tail.length);
    const start = word.index - head.length;
    // In an escaped text, the `n` of a line break runs into the name.
    const skipped = text[start - 1] === '\\' ? 1 : 0;
    const name = (head + tail).slice(skipped);
    const before = text.slice(Math.max(0, start - 48), start + skipped);
    const meaning = meaningAt(name, before);
    const link = meaning && !name.endsWith('.') && matchAt(LINK, text, from);
    const given = link && read(text, { name, before, link });
    if (!given) continue;
    const [whole, form] = given;
    const isCode = !whole.isQuoted && CODE.test(whole.text.slice(0, JUDGED_LENGTH));
    const value = trimmed(whole);
    // `"password: " + value + "…"`: the quote closed a string.
    const isBetweenStrings = value.isQuoted && /^[\s,;:)\]}]|^[+.] /.test(value.text);
    const certainty = isCode || isBetweenStrings ? undefined : judge(meaning, value.text, form);
    if (certainty) yield { start: value.start, end: value.end, kind: 'secret', certainty };
    // A long value is not read again for each name in it.
    if (certainty || (!value.isQuoted && value.text.length > 4 * JUDGED_LENGTH)) from = value.end;
  }
}

/** Values that are given to a name, in settings, code, markup, arguments or prose. */
export const ASSIGNMENTS: Finder = { clues: NAME_CLUES, hint: WORD, find };
