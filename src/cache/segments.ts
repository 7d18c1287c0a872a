import { valuesIn, type Keyword } from '../index/field-types.ts';
import { FIELDS } from '../index/fields.ts';
import { KEYWORDS } from '../index/readers.ts';
import { LENGTH, NUMBERS, OFFSET, type LabelSummary, type Segment } from '../index/segment.ts';
import { keyOf } from '../model/hash.ts';
import type { Packer, Unpacker } from './packing.ts';
import { isPlainName } from './plain-name.ts';

/** What a packed segment has beside its columns. 0 stands for a field that none of its steps has. */
export type SegmentHead = [
  count: number,
  labelCount: number,
  aliases: Segment['aliases'],
  keywords: ((string | number)[] | 0)[],
  quantities: (0 | 1)[],
];

const LABEL_NUMBERS = 5;
const [NOTE, RULING, AFTER_DISPUTE, REASON, CORRECTION] = [1, 2, 4, 8, 16];

/** A keyword's value as it is kept: itself where it surely is no text, and else its key. */
function keptForm(name: (typeof KEYWORDS)[number], value: string | number): string | number {
  if (typeof value === 'number' || name === 'is' || name === 'cue') return value;
  const { isName }: Keyword = FIELDS[name];
  return isName && valuesIn(value).every(isPlainName) ? value : keyOf(value);
}

function labelNumbers(labels: readonly LabelSummary[]): Float64Array {
  const numbers = new Float64Array(labels.length * LABEL_NUMBERS);
  for (const [at, label] of labels.entries()) {
    const bits =
      (label.isNote ? NOTE : 0) |
      (label.isRuling ? RULING : 0) |
      (label.followsDispute ? AFTER_DISPUTE : 0) |
      (label.reason === '' ? 0 : REASON) |
      (label.correction === '' ? 0 : CORRECTION);
    numbers.set([label.row, label.parentKey, label.supersedesKey, label.seal, bits], at * LABEL_NUMBERS);
  }
  return numbers;
}

function labelsIn(numbers: Float64Array): LabelSummary[] {
  const labels: LabelSummary[] = [];
  for (let at = 0; at < numbers.length; at += LABEL_NUMBERS) {
    const bits = numbers[at + 4]!;
    labels.push({
      row: numbers[at]!,
      parentKey: numbers[at + 1]!,
      supersedesKey: numbers[at + 2]!,
      seal: numbers[at + 3]!,
      reason: bits & REASON ? undefined : '',
      correction: bits & CORRECTION ? undefined : '',
      isNote: (bits & NOTE) !== 0,
      isRuling: (bits & RULING) !== 0,
      followsDispute: (bits & AFTER_DISPUTE) !== 0,
    });
  }
  return labels;
}

/** An offset is kept as the gap after the row before, which seldom varies. */
function gapsIn({ count, numbers }: Segment): Float64Array {
  const gaps = new Float64Array(Math.max(0, count - 1));
  for (let row = 0, at = 0; row < gaps.length; row++, at += NUMBERS)
    gaps[row] = numbers[at + NUMBERS + OFFSET]! - numbers[at + OFFSET]! - numbers[at + LENGTH]!;
  return gaps;
}

function gapsToOffsets(numbers: Float64Array): void {
  for (let at = NUMBERS; at < numbers.length; at += NUMBERS)
    numbers[at + OFFSET]! += numbers[at - NUMBERS + OFFSET]! + numbers[at - NUMBERS + LENGTH]!;
}

/** A problem's message may quote the source. */
export const isPackable = ({ problems }: Segment): boolean => problems.length === 0;

/** Packs all but its bodies, which start at `base`. */
export function packSegment(segment: Segment, packer: Packer, base = 0): SegmentHead {
  const { count, numbers, keywords, quantities, labels, aliases } = segment;
  packer.numbers(Float64Array.of(base + (numbers[OFFSET] ?? 0)));
  packer.numbers(gapsIn(segment));
  for (let column = 0; column < NUMBERS; column++)
    if (column !== OFFSET) packer.numbers(numbers, column, NUMBERS);
  for (const part of keywords) if (part) packer.codes(part.codes, part.values.length);
  for (const part of quantities) if (part) packer.numbers(part);
  const ofLabels = labelNumbers(labels);
  for (let column = 0; labels.length > 0 && column < LABEL_NUMBERS; column++)
    packer.numbers(ofLabels, column, LABEL_NUMBERS);
  return [
    count,
    labels.length,
    aliases,
    keywords.map((part, column) => part?.values.map((value) => keptForm(KEYWORDS[column]!, value)) ?? 0),
    quantities.map((part) => (part ? 1 : 0)),
  ];
}

const NO_BODIES = new Uint8Array(0);

export function unpackSegment(
  head: SegmentHead,
  unpacker: Unpacker<unknown>,
  allocate = (length: number): Float64Array => new Float64Array(length),
): Segment {
  const [count, labelCount, aliases, values, hasQuantity] = head;
  const numbers = allocate(count * NUMBERS);
  unpacker.numbers(numbers.subarray(0, NUMBERS), OFFSET, NUMBERS);
  unpacker.numbers(numbers.subarray(NUMBERS), OFFSET, NUMBERS);
  for (let column = 0; column < NUMBERS; column++)
    if (column !== OFFSET) unpacker.numbers(numbers, column, NUMBERS);
  gapsToOffsets(numbers);
  const keywords = values.map((own) => (own ? { codes: unpacker.codes(count), values: own } : undefined));
  const quantities = hasQuantity.map((has) => (has ? unpacker.numbers(allocate(count)) : undefined));
  const ofLabels = allocate(labelCount * LABEL_NUMBERS);
  for (let column = 0; labelCount > 0 && column < LABEL_NUMBERS; column++)
    unpacker.numbers(ofLabels, column, LABEL_NUMBERS);
  return {
    count,
    numbers,
    keywords,
    quantities,
    labels: labelsIn(ofLabels),
    aliases,
    problems: [],
    bodies: NO_BODIES,
  };
}
