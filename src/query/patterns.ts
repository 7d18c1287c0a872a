import { namesInventedId, type TextField } from '../model/step-text.ts';
import { EVERYDAY_KINDS } from '../model/entry.ts';
import { looseSource, mayBeContinued, QUOTATION_MARKS, takesAccents, withoutAccents } from '../text/loose.ts';
import { escapeRegExp } from '../text/visible.ts';
import { longestOf } from '../model/collections.ts';
import { compileExpression, wordsInExpression } from './expression.ts';
import { isOfWords, type Term } from './terms.ts';
import { fieldNamed, type FieldOf } from '../index/fields.ts';

export interface Spellings {
  /** The near spellings of each word that they were looked up for. */
  near: Map<string, readonly string[]>;
  /** Plain words that occur nowhere, and are read as `~word`. */
  corrected: Set<string>;
}

/** A text term, ready for a search job. */
export interface Clause {
  field: TextField | FieldOf<'text'>;
  /** It is a regular expression of the user's, which may run away. */
  isExpression?: boolean;
  isNegated: boolean;
  /** The definition of a match. */
  text: RegExp;
  /** Every match puts one of these in its record's raw bytes. Undefined if no such text is known. */
  rawNeedles: string[] | undefined;
  /** Finds in a record's raw text what those miss there because of an accent. */
  accented: { words: string[]; pattern: RegExp } | undefined;
  /** Finding one of them in a string value proves a match. */
  isRawHitProof: boolean;
  /** Roughly how few records the finder lets through. */
  rarity: number;
}

const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** The `u` flag would make `k` match the Kelvin sign, which would slow down every search for an ASCII word. */
const caseFlags = (texts: readonly string[]): string => (texts.every(isAscii) ? 'i' : 'iu');

let casedCharacters: string | undefined;

/** Every character that `iu` takes for this one: `σ`, for one, has three forms. */
function caseForms(character: string): string[] {
  if (character.toLowerCase() === character.toUpperCase()) return [character];
  if (casedCharacters === undefined) {
    const ranges = [
      [0x41, 0x2e00],
      [0xa640, 0xac00],
      [0xfb00, 0xff5b],
      [0x10400, 0x11900],
      [0x16e40, 0x16f00],
      [0x1e900, 0x1e944],
    ];
    casedCharacters = ranges
      .map(([from, to]) =>
        String.fromCodePoint(...Array.from({ length: to! - from! }, (_, at) => from! + at)),
      )
      .join('');
  }
  return casedCharacters.match(new RegExp(escapeRegExp(character), 'giu')) ?? [character];
}

const UNPLAIN = new RegExp(String.raw`[${QUOTATION_MARKS}\\/\0-\x1f]`);

/** The longest stretch of a text that JSON never escapes, and that has no quotation mark of any style. */
const plainPart = (text: string): string => longestOf(text.split(UNPLAIN));

const MOST_CASE_VARIANTS = 16;

/** A text in each letter case and Unicode form that a finder cannot see through by itself, for as much of it as that stays few. */
function caseVariants(text: string, flags: string): { variants: string[]; isWhole: boolean } {
  let variants = [''];
  for (const character of text) {
    const forms =
      flags === 'i'
        ? [character]
        : [
            ...new Set(
              caseForms(character)
                .map((form) => (isAscii(form) ? form.toLowerCase() : form))
                .flatMap((form) => [form, form.normalize('NFD')]),
            ),
          ];
    if (variants.length * forms.length > MOST_CASE_VARIANTS) return { variants, isWhole: false };
    variants = variants.flatMap((start) => forms.map((form) => start + form));
  }
  return { variants, isWhole: true };
}

/** Whether JSON could hold these letters outside searchable text: in a number, a time, a literal or a kind. */
const mayBeStructure = (needle: string): boolean =>
  /^[\d\s:.,+{}[\]etz-]*$|[:,{}[\]]/i.test(needle) ||
  [...EVERYDAY_KINDS, ' true ', ' false ', ' null '].some((word) => word.includes(needle.toLowerCase()));

export function clauseFor(
  field: TextField,
  needles: readonly string[],
  source = needles.map(looseSource).join('|'),
): Clause {
  const flags = caseFlags(needles);
  const bare = field === 'id' ? needles : needles.map(withoutAccents);
  const parts = bare.map(plainPart);
  const cased = parts.map((part) => caseVariants(part, flags));
  const rawNeedles = cased.flatMap(({ variants }) => variants);
  const isLiteral = bare.every(
    (needle, at) =>
      cased[at]!.isWhole && parts[at] === needle && !mayBeStructure(needle) && !mayBeContinued(needle),
  );
  return {
    field,
    isNegated: false,
    text: new RegExp(source, flags),
    rawNeedles: rawNeedles.includes('') ? undefined : rawNeedles,
    accented:
      field !== 'id' && parts.some(takesAccents)
        ? { words: parts, pattern: new RegExp(parts.map(looseSource).join('|'), flags) }
        : undefined,
    isRawHitProof: field === 'any' && isLiteral,
    rarity: Math.min(...rawNeedles.map((variant) => Buffer.byteLength(variant))) / Math.sqrt(needles.length),
  };
}

function needlesOf({ values, isNegated }: Term, spellings: Spellings): string[] {
  return values.flatMap(({ text, isQuoted, isFuzzy }) => {
    const isSpelt = isFuzzy || (!isQuoted && !isNegated && spellings.corrected.has(text));
    return isSpelt ? [text, ...(spellings.near.get(text) ?? [])] : [text];
  });
}

export function compileClause(term: Term, spellings: Spellings): Clause {
  const { field, isNegated, values } = term;
  if (field === 're') {
    const text = compileExpression(values[0]!.text);
    // With `u`, a `k` also matches the Kelvin sign.
    const words = text.unicode ? [''] : wordsInExpression(text.source);
    return { ...clauseFor('any', words), text, isNegated, isRawHitProof: false, isExpression: true };
  }
  const own = field && fieldNamed(field);
  if (own?.type === 'text' && own.of) {
    const needles = needlesOf(term, spellings);
    // What is shown as one text may be stored as a list of its words.
    const words = needles.map((needle) => (own.isWorkedOut ? '' : longestOf(needle.split(/\s/))));
    const { text } = clauseFor(
      'any',
      needles,
      own.isWorkedOut ? `^(?:${needles.map(escapeRegExp).join('|')})$` : undefined,
    );
    return { ...clauseFor('prompt', words), text, field: field as FieldOf<'text'>, isNegated };
  }
  if (field === 'id') {
    const ids = values.map(({ text, isPrefix }) => `^${escapeRegExp(text)}${isPrefix ? '' : '$'}`);
    return {
      ...clauseFor(
        'id',
        values.map(({ text }) => text),
        ids.join('|'),
      ),
      isNegated,
    };
  }
  const anywhere = values.some(({ text }) => namesInventedId(text)) ? 'ids' : 'any';
  return { ...clauseFor((field ?? anywhere) as TextField, needlesOf(term, spellings)), isNegated };
}

/** What to mark in the rows that a query matches. A regular expression is not run again, so `found` is what it matched. */
export function highlightPattern(
  terms: readonly Term[],
  spellings: Spellings,
  found: Iterable<string>,
): RegExp | undefined {
  const shown = terms.filter((term) => isOfWords(term) && !term.isNegated);
  const needles = shown
    .flatMap((term) => needlesOf(term, spellings))
    .concat([...found])
    .toSorted((left, right) => right.length - left.length);
  return needles.length === 0
    ? undefined
    : new RegExp(needles.map(looseSource).join('|'), `g${caseFlags(needles)}`);
}
