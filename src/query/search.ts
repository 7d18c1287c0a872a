import { spelling, stepAt, windowsOf, type Bodies, type Window } from '../index/bodies.ts';
import type { Job } from '../io/job-pool.ts';
import type { Step } from '../model/step.ts';
import { isInventedId, someText, type TextField } from '../model/step-text.ts';
import { finderFor } from './byte-finder.ts';
import type { Expr } from './parse.ts';
import type { Clause } from './patterns.ts';
import { withinTime } from './expression.ts';
import { FIELDS } from '../index/fields.ts';
import type { Text } from '../index/field-types.ts';
import { BACKSLASH, CLOSE_BRACE, COMMA, followsBackslash, LETTER_U, QUOTE } from '../text/bytes.ts';
import { accentFinderFor } from './accents.ts';

export interface SearchPlan {
  clauses: readonly Clause[];
  /** This many of the first clauses must each hold. */
  required: number;
  /** So must these. A leaf is a clause, or past the clauses a test that the index has answered. */
  trees: readonly Expr<{ bit: number }>[];
}

export interface SearchInput {
  bodies: Bodies;
  plan: SearchPlan;
  /** For each body, a bit for each leaf that is known to be found already. */
  granted: Uint32Array;
}

export interface SearchResult {
  /** 1 for each body that matches. */
  matches: Uint8Array;
  /** Some of the texts that regular expressions matched. */
  found: Set<string>;
}

export const MOST_FOUND = 200;
const LONGEST_FOUND = 200;
/** A job is a megabyte at most, which a sound expression takes a few hundredths of this for. */
const EXPRESSION_MS = 2000;

const LONGEST_ID = 70;

/** Whether a hit surely stands in a string value: it is not the tail of an escape, and its string is no key, invented id or type. */
function isInValue(bytes: Buffer, hit: number): boolean {
  if (bytes[hit - 1] === BACKSLASH) return false;
  for (let at = Math.max(0, hit - 5); at < hit - 1; at++)
    if (bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U) return false;
  let end = bytes.indexOf(QUOTE, hit);
  while (end > 0 && followsBackslash(bytes, end)) end = bytes.indexOf(QUOTE, end + 1);
  if (end < 0 || (bytes[end + 1] !== COMMA && bytes[end + 1] !== CLOSE_BRACE)) return false;
  const start = end - hit < LONGEST_ID ? bytes.lastIndexOf(QUOTE, hit) + 1 : 0;
  const short = end - start < LONGEST_ID ? bytes.toString('latin1', start, end) : '';
  return short === '' || !(isInventedId(short) || bytes.toString('latin1', start - 8, start) === '"type":"');
}

/** What a record's raw bytes say of a clause, where that is not the place of a hit. */
const [ABSENT, UNKNOWN, FOUND] = [-1, -2, -3];

/** Most records are settled from their raw bytes, and the others are parsed. */
function search({ bodies, plan: { clauses, required, trees }, granted }: SearchInput): SearchResult {
  const { flags } = bodies;
  const matches = new Uint8Array(flags.length);
  const finders = clauses.map(({ rawNeedles }) => rawNeedles && finderFor(rawNeedles));
  const accentFinders = clauses.map(({ accented }) => accented && accentFinderFor(accented.words));
  const hits = new Int32Array(clauses.length);
  let parsed: Step | undefined;

  const look = (window: Window, record: number, at: number): number => {
    if (granted[record]! & (1 << at)) return FOUND;
    const finder = finders[at];
    if (!finder || spelling.needsParsing(flags[record]!)) return UNKNOWN;
    const [start, end] = [window.starts[record]!, window.ends[record]!];
    const hit = finder.find(window.view, start, end);
    if (hit < end) return hit;
    const mayBeAccented =
      spelling.mayHaveAccents(flags[record]!) &&
      accentFinders[at]?.isAnyIn(window.bytes, window.view, start, end) &&
      clauses[at]!.accented!.pattern.test(window.bytes.toString('utf8', start, end));
    return mayBeAccented ? UNKNOWN : ABSENT;
  };

  const readers = clauses.map(
    ({ field }) => (FIELDS as unknown as Record<string, Text | undefined>)[field]?.of,
  );
  const found = new Set<string>();
  const tests = clauses.map(({ text, isExpression, isNegated }) => (value: string): boolean => {
    if (!isExpression || isNegated || found.size >= MOST_FOUND) return value !== '' && text.test(value);
    const match = value === '' ? undefined : text.exec(value)?.[0];
    if (match?.trim()) found.add(match.slice(0, LONGEST_FOUND));
    return match !== undefined;
  });

  const holds = (window: Window, record: number, at: number, hit: number): boolean => {
    const { field, isNegated, isRawHitProof } = clauses[at]!;
    if (hit === ABSENT || hit === FOUND) return (hit === FOUND) !== isNegated;
    if (hit >= 0 && isRawHitProof && !spelling.hasOtherText(flags[record]!) && isInValue(window.bytes, hit))
      return !isNegated;
    parsed ??= stepAt(bodies, window, record);
    const own = readers[at];
    return (
      (own ? own(parsed).some(tests[at]!) : someText(parsed, field as TextField, tests[at]!)) !== isNegated
    );
  };

  const treeHolds = (window: Window, record: number, tree: SearchPlan['trees'][number]): boolean => {
    if ('all' in tree) return tree.all.every((branch) => treeHolds(window, record, branch));
    if ('any' in tree) return tree.any.some((branch) => treeHolds(window, record, branch));
    const { bit } = tree;
    return bit < clauses.length
      ? holds(window, record, bit, look(window, record, bit))
      : (granted[record]! & (1 << bit)) !== 0;
  };

  const isMatch = (window: Window, record: number): boolean => {
    parsed = undefined;
    // Every clause is looked for before any is settled, since one miss spares the parsing.
    for (let at = 0; at < required; at++) {
      hits[at] = look(window, record, at);
      if (hits[at] === (clauses[at]!.isNegated ? FOUND : ABSENT)) return false;
    }
    for (let at = 0; at < required; at++) if (!holds(window, record, at, hits[at]!)) return false;
    for (const tree of trees) if (!treeHolds(window, record, tree)) return false;
    return true;
  };

  for (const window of windowsOf(bodies)) {
    for (let record = window.from; record < window.to; record++)
      if (isMatch(window, record)) matches[record] = 1;
  }
  return { matches, found };
}

export const searchBodies: Job<SearchInput, SearchResult> = { name: 'search', run: search };

/** For a plan with a regular expression in it. */
export const searchWarily: Job<SearchInput, SearchResult> = {
  name: 'search-warily',
  mayStall: true,
  run: (input) => withinTime(EXPRESSION_MS, () => search(input)),
};
