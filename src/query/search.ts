import type { Entry } from '../model/entry.ts';
import { isInventedId, someText } from '../model/entry-text.ts';
import { VALUE_SEPARATOR } from '../model/facts.ts';
import { verdictIn } from '../model/labels.ts';
import { bodyIn, entryIn, windowsOf, type Bodies, type Window } from '../index/bodies.ts';
import { ENCODED, LABELLED, NON_ASCII } from '../index/flags.ts';
import type { Job } from '../io/job-pool.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { byValue } from './filter.ts';
import type { Clause } from './patterns.ts';
import { ByteFinder } from './byte-finder.ts';

export interface SearchInput {
  bodies: Bodies;
  clauses: readonly Clause[];
  /** For each body, a bit for each clause that its title or its labels already match. */
  granted: Uint32Array;
}

function linkHas({ value, reason, correction }: Link, { field, text }: Clause): boolean {
  if (field !== 'any' && field !== 'ids') return field === 'reason' && text.test(reason);
  return text.test(reason) || text.test(correction) || (!verdictIn(value) && text.test(value));
}

/** Matches the text that a row takes from elsewhere: its issue's title and its labels. */
export function borrowedText(
  index: LogIndex,
  clauses: readonly Clause[],
): (records: Uint32Array) => Uint32Array {
  const bitsWhere = (test: (clause: Clause) => boolean): number =>
    clauses.reduce((bits, clause, at) => (test(clause) ? bits | (1 << at) : bits), 0);
  const titleBits = byValue(index.records.facets.issue, (issues) => {
    const titles = issues.split(VALUE_SEPARATOR).flatMap((issue) => index.titles.get(issue) ?? []);
    return bitsWhere(({ field, text }) => field === 'any' && titles.some((title) => text.test(title)));
  });
  const hasAny = (link: Link): boolean => clauses.some((clause) => linkHas(link, clause));
  const labelBits = (record: number): number => {
    // Working out which labels stand is the dear part, so it is done only once one of them has the text.
    const standing = index.labels.everPutOn(record).some(hasAny) ? index.labels.standing(record) : [];
    return standing.length === 0 ? 0 : bitsWhere((clause) => standing.some((link) => linkHas(link, clause)));
  };
  return (records) => {
    const { flags } = index.records;
    const hasTitles = index.titles.size > 0;
    const granted = new Uint32Array(records.length);
    for (let at = 0; at < records.length; at++) {
      const record = records[at]!;
      granted[at] = (hasTitles ? titleBits(record) : 0) | (flags[record]! & LABELLED ? labelBits(record) : 0);
    }
    return granted;
  };
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const CLOSE_BRACE = 0x7d;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;
/** Looking further for the end of a string would cost more than parsing. */
const FURTHEST_QUOTE = 4096;
const LONGEST_ID = 70;

/** Whether a hit surely stands in a string value: it is not the tail of an escape, and its string is no key and no invented id. */
function isInValue(bytes: Buffer, hit: number): boolean {
  if (bytes[hit - 1] === BACKSLASH) return false;
  for (let at = Math.max(0, hit - 5); at < hit - 1; at++)
    if (bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U) return false;
  for (let at = hit, last = Math.min(bytes.length, hit + FURTHEST_QUOTE); at < last; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const start = at - hit < LONGEST_ID ? bytes.lastIndexOf(QUOTE, hit) + 1 : 0;
      if (at - start < LONGEST_ID && isInventedId(bytes.toString('latin1', start, at))) return false;
      return bytes[at + 1] === COMMA || bytes[at + 1] === CLOSE_BRACE;
    }
    if (byte === BACKSLASH) at++;
  }
  return false;
}

function mayMatchAccented({ bytes }: Window, start: number, end: number, { accented }: Clause): boolean {
  for (let at = start; accented && at < end; at++) {
    // The first bytes of accented Latin and Greek letters, and of accents by themselves.
    if ((bytes[at]! >= 0xc3 && bytes[at]! <= 0xcf) || bytes[at] === 0xe1)
      return accented.test(bytes.toString('utf8', start, end));
  }
  return false;
}

/** Gives 1 for each match. Finders settle most records from their raw bytes, and the others are parsed. */
function search({ bodies, clauses, granted }: SearchInput): Uint8Array {
  const { offsets, lengths, flags } = bodies;
  const matches = new Uint8Array(offsets.length);
  const finders = clauses.map(({ rawNeedles }) => rawNeedles && new ByteFinder(rawNeedles));
  const hits = new Int32Array(clauses.length);

  const isMatch = (window: Window, record: number): boolean => {
    const start = (offsets[record]! - window.base) | 0;
    const end = start + lengths[record]!;
    let unsettled = 0;
    for (let at = 0; at < clauses.length; at++) {
      const finder = flags[record]! & ENCODED ? undefined : finders[at];
      const isGranted = (granted[record]! & (1 << at)) !== 0;
      hits[at] = finder && !isGranted ? finder.find(window.view, start, end) : -1;
      if (
        hits[at] === end &&
        flags[record]! & NON_ASCII &&
        mayMatchAccented(window, start, end, clauses[at]!)
      )
        hits[at] = -1;
      if (isGranted ? clauses[at]!.isNegated : hits[at] === end && !clauses[at]!.isNegated) return false;
      if (!isGranted && hits[at] !== end) unsettled |= 1 << at;
    }
    let entry: Entry | undefined;
    for (let at = 0; at < clauses.length; at++) {
      if ((unsettled & (1 << at)) === 0) continue;
      const clause = clauses[at]!;
      const isSure = clause.isRawHitProof && hits[at]! >= 0 && isInValue(window.bytes, hits[at]!);
      if (!isSure) entry ??= entryIn(bodyIn(window, bodies, record));
      if ((isSure || (entry !== undefined && hasText(entry, clause))) === clause.isNegated) return false;
    }
    return true;
  };

  for (const window of windowsOf(bodies)) {
    for (let record = window.from; record < window.to; record++)
      if (isMatch(window, record)) matches[record] = 1;
  }
  return matches;
}

const hasText = (entry: Entry, { field, text }: Clause): boolean =>
  someText(entry, field, (value) => text.test(value));

export const searchBodies: Job<SearchInput, Uint8Array> = { name: 'search', run: search };
