import { isAscii } from 'node:buffer';
import { formerIds, type Entry } from '../model/entry.ts';
import { correctionOf } from '../model/entry-text.ts';
import { FACETS, facetValues, flagsOf, latencyOf } from '../model/facts.ts';
import { keyOf } from '../model/hash.ts';
import { sealIn } from '../model/seal.ts';
import { CANONICAL_TIME, instantOf, type Instant } from '../model/time.ts';
import { scanRange, type ScanSink, type Spelling } from '../formats/beads/scan.ts';
import type { Range } from '../io/json/lines.ts';
import { asText } from '../text/json.ts';
import { CANONICAL, ENCODED, LABEL, NON_ASCII, UNTIMED } from './flags.ts';
import type { Job } from '../io/job-pool.ts';

// Where each of a record's numbers stands in its row of `Summary.numbers`.
export const OFFSET = 0;
export const LENGTH = 1;
export const MS = 2;
export const NANOS = 3;
export const KEY = 4;
export const FLAGS = 5;
export const LATENCY = 6;
export const NUMBERS = 7;

export interface LabelSummary {
  row: number;
  parentKey: number;
  supersedesKey: number;
  /** The digest of what was judged, or 0. */
  seal: number;
  reason: string;
  correction: string;
}

/** What the index keeps of a run of entries, in a form that is cheap to pass between threads. */
export interface Summary {
  count: number;
  numbers: Float64Array;
  /** A row for each record, with the place of each of its facets in `values`, from 1. */
  codes: Uint32Array;
  values: string[][];
  labels: LabelSummary[];
  aliases: [alias: number, key: number][];
  problems: [offset: number, message: string][];
}

const IS_TIME = new RegExp(`^${CANONICAL_TIME}$`);
const NO_TIME: Instant = { ms: NaN, nanos: 0 };

let numbers = new Float64Array(4096 * NUMBERS);
let codes = new Uint32Array(4096 * FACETS.length);

function grow(): void {
  const [oldNumbers, oldCodes] = [numbers, codes];
  (numbers = new Float64Array(oldNumbers.length * 2)).set(oldNumbers);
  (codes = new Uint32Array(oldCodes.length * 2)).set(oldCodes);
}

/** A copy of a string, since a slice keeps the whole block that it was cut from in memory. */
const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** Sums up the entries that `fill` gives to its sink. */
export function summarise(fill: (sink: ScanSink) => void): Summary {
  const dictionaries = FACETS.map(() => new Map<string, number>());
  const labels: LabelSummary[] = [];
  const problems: Summary['problems'] = [];
  const aliases: Summary['aliases'] = [];
  let count = 0;

  const add = (entry: Entry, offset: number, json: Buffer, spelling: Spelling): void => {
    if ((count + 1) * NUMBERS > numbers.length) grow();
    const time =
      entry.created_at !== undefined && IS_TIME.test(entry.created_at)
        ? instantOf(entry.created_at)
        : NO_TIME;
    let flags =
      flagsOf(entry) |
      (spelling === 'canonical' ? CANONICAL : spelling === 'encoded' ? ENCODED : 0) |
      (isAscii(json) ? 0 : NON_ASCII) |
      (Number.isNaN(time.ms) ? UNTIMED : 0);
    if (entry.created_at && Number.isNaN(time.ms))
      problems.push([
        offset,
        `the time "${entry.created_at.slice(0, 60)}" of ${entry.id} cannot be read, so it stays beside its neighbour`,
      ]);
    const formerId = spelling === 'canonical' ? undefined : formerIds.get(entry);
    if (formerId) aliases.push([keyOf(formerId), keyOf(entry.id)]);
    if (entry.kind === 'label') {
      flags |= LABEL;
      const supersedes = asText(entry.extra?.supersedes);
      labels.push({
        row: count,
        parentKey: entry.parent_id ? keyOf(entry.parent_id) : 0,
        supersedesKey: supersedes ? keyOf(supersedes) : 0,
        seal: sealIn(entry.id),
        reason: entry.reason ?? '',
        correction: correctionOf(entry),
      });
    }
    const at = count * NUMBERS;
    numbers[at + OFFSET] = offset;
    numbers[at + LENGTH] = json.length;
    numbers[at + MS] = time.ms;
    numbers[at + NANOS] = time.nanos;
    numbers[at + KEY] = keyOf(entry.id);
    numbers[at + FLAGS] = flags;
    numbers[at + LATENCY] = (latencyOf(entry) ?? -1) + 1;

    const values = facetValues(entry);
    for (let facet = 0; facet < values.length; facet++) {
      const value = values[facet]!;
      const dictionary = dictionaries[facet]!;
      let code = value === '' ? 0 : dictionary.get(value);
      if (code === undefined) dictionary.set(value, (code = dictionary.size + 1));
      codes[count * FACETS.length + facet] = code;
    }
    count++;
  };

  fill({ entry: add, problem: (offset, message) => problems.push([offset, message]) });
  return {
    count,
    numbers: numbers.slice(0, count * NUMBERS),
    codes: codes.slice(0, count * FACETS.length),
    values: dictionaries.map((dictionary) => Array.from(dictionary.keys(), detached)),
    labels,
    aliases,
    problems,
  };
}

export const summariseRange: Job<Range, Summary> = {
  name: 'summarise',
  run: (range) => summarise((sink) => scanRange(range, sink)),
};
