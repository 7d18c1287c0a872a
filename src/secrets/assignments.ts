import { type Finder, type Finding, matchAt } from './finder.ts';
import { valueGivenTo } from './given.ts';
import { judge } from './judge.ts';
import { JUDGED_LENGTH } from './looks.ts';
import { type Meaning, meaningOf, NAME_CLUES, NAME_HINT } from './names.ts';
import { trimmed } from './value.ts';

const WORD = new RegExp(NAME_HINT, 'gi');
const NAME_START = /(?<=(?<![\w.-])((?:(?:[Aa][Pp][Ii]|[Aa]ccess|[Ss]ecret|[Ll]icense) )?[\w.-]{0,64}))/y;
const NAME_END = /[\w.-]{0,64}/y;
/** A call, an index or a generic type, which a password with a bracket in it rarely resembles. */
const CODE =
  /^[&*!@]{0,2}[A-Za-z_$][\w$.?:>-]*!?(?:[([{](?:[\w$.&*-]*(?:$|[([,:=]|[)\]}]+(?:$|[.[({=?!,;]))))/;

function meaningAt(name: string, before: string): Meaning | undefined {
  if (before.endsWith('[REDACTED:')) return undefined;
  // So Go reports a test.
  if (name === 'PASS' && before.endsWith('--- ')) return undefined;
  // `PWD` is a folder, except in a connection string.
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
    const given = meaning && !name.endsWith('.') && valueGivenTo({ text, name, before, end: from });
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
