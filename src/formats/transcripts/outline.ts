// An outline is a step with the places of its texts instead of the texts, which are found again in the transcript.

import { isAscii } from 'node:buffer';
import { parseRecord } from '../../io/json/parse-record.ts';
import type { Step } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { asText, isBlank } from '../../text/json.ts';
import type { TranscriptFormat } from './format.ts';
import { extract, PARAGRAPH_BREAK, Quote, type Draft, type Excerpt, type SearchRange } from './quote.ts';

/** A record's bytes, an extractor by its place among them, a part, and the length of what it gave. */
type Place = [offset: number, length: number, extractor: number, part: number, size: number];

const PLACES = '@';
const LONGEST_ERROR = 300;
/** Enough of a text's start to find it in its record. */
const PROBE_BYTES = 48;

const ESCAPED_LETTER = /\\u(?!00[01])/;

const sizeOf = (value: unknown): number => (typeof value === 'string' ? value.length : -1);

function mapLeaves(
  value: unknown,
  isLeaf: (value: object) => boolean,
  map: (leaf: never) => unknown,
): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isLeaf(value)) return map(value as never);
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, isLeaf, map));
  const mapped: Record<string, unknown> = {};
  for (const key in value) mapped[key] = mapLeaves((value as typeof mapped)[key], isLeaf, map);
  return mapped;
}

const mapQuotes = (draft: Draft, map: (quote: Quote<unknown>) => unknown): Step =>
  mapLeaves(draft, (value) => value instanceof Quote, map) as Step;

function errorIn(output: string): string {
  const lines = output
    .slice(0, 4000)
    .replace(/<\/?tool_use_error>|^Exit code \d+/g, '')
    .split('\n');
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  return (
    filled.find((line) => /error|fail|fatal|denied|not found/i.test(line)) ??
    filled[0] ??
    'failed'
  ).slice(0, LONGEST_ERROR);
}

/** Adds what follows from a step's texts. */
function completed(step: Step, format: TranscriptFormat): Step {
  if (step.body.type !== 'tool-call') return step;
  step.body.action = format.actionOf(step.body.input);
  if (step.status === 'failed') step.error = errorIn(asText(step.body.output));
  return step;
}

export const stepOfDraft = (draft: Draft, format: TranscriptFormat): Step =>
  completed(
    mapQuotes(draft, ({ value }) => value),
    format,
  );

function searchRange({ record: { offset, bytes }, value }: Excerpt): SearchRange {
  const json = Buffer.from(toJson(value));
  const text = typeof value === 'string' ? json.subarray(1, -1) : json;
  const at = bytes.indexOf(text.subarray(0, PROBE_BYTES));
  // Two backslashes begin an escape of JSON that is itself inside the text.
  if (at >= 0 && text.equals(bytes.subarray(at, at + text.length)) && !text.includes('\\\\u'))
    return { offset: offset + at, length: text.length, fit: 'exact', isPlainAscii: isAscii(text) };
  return {
    offset,
    length: bytes.length,
    fit: ESCAPED_LETTER.test(bytes.toString('latin1')) ? 'encoded' : 'loose',
    isPlainAscii: isAscii(bytes),
  };
}

export function outlineOf(draft: Draft, format: TranscriptFormat): { outline: Step; ranges: SearchRange[] } {
  const names = Object.keys(format.extractors);
  const ranges: SearchRange[] = [];
  const placeOf = (excerpt: Excerpt): Place => {
    const { record, extractor, part, value } = excerpt;
    ranges.push((excerpt.range ??= searchRange(excerpt)));
    return [record.offset, record.bytes.length, names.indexOf(extractor), part, sizeOf(value)];
  };
  const outline = mapQuotes(draft, ({ value, excerpts }) =>
    isBlank(value) ? undefined : { [PLACES]: excerpts.map(placeOf) },
  );
  return { outline, ranges };
}

/** The step that an outline stands for. Undefined if the transcript no longer holds what it did. */
export function stepOfOutline(
  outline: Step,
  format: TranscriptFormat,
  read: (offset: number, length: number) => Buffer,
): Step | undefined {
  const names = Object.keys(format.extractors);
  let isIntact = true;
  const valueAt = ([offset, length, extractor, part, size]: Place): unknown => {
    const record = parseRecord(read(offset, length)).found[0]?.object;
    const value = record && extract(format.extractors, names[extractor]!, record, part);
    isIntact &&= record !== undefined && sizeOf(value) === size;
    return value;
  };
  const step = mapLeaves(
    outline,
    (value) => PLACES in value,
    ({ [PLACES]: places }: Record<typeof PLACES, Place[]>) =>
      places.length === 1 ? valueAt(places[0]!) : places.map(valueAt).join(PARAGRAPH_BREAK),
  ) as Step;
  return isIntact ? completed(step, format) : undefined;
}
