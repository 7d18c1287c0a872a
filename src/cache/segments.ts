import { valuesIn, type Keyword } from '../index/field-types.ts';
import { FIELDS } from '../index/fields.ts';
import { KEYWORDS } from '../index/readers.ts';
import { LABEL_COLUMNS, LABEL_NAMES, ROW_COLUMNS, ROW_NAMES, type Segment } from '../index/segment.ts';
import { mapColumns, NOTHING, type Numbers, type Slab } from '../index/columns.ts';
import { keyOf } from '../model/hash.ts';
import type { Packer, Unpacker } from './packing.ts';
import { arePlainNames, isPlainName } from './plain-name.ts';
import type { KeywordPart } from '../index/keyword-column.ts';

/** What a packed segment has beside its columns. 0 stands for a field that none of its steps has. */
export type SegmentHead = [
  count: number,
  labelCount: number,
  firstOffset: number,
  emptyRowColumns: string[],
  aliases: Segment['aliases'],
  keywords: ((string | number)[] | 0)[],
  quantities: (0 | 1)[],
];

/** A keyword's values as they are kept: each itself where it surely is no text, and else its key. */
function keptForms(name: (typeof KEYWORDS)[number], values: KeywordPart['values']): KeywordPart['values'] {
  if (name === 'is' || name === 'cue') return values;
  const { isName }: Keyword = FIELDS[name];
  if (isName && arePlainNames(values)) return values;
  return values.map((value) =>
    typeof value === 'number' || (isName && valuesIn(value).every(isPlainName)) ? value : keyOf(value),
  );
}

/** An offset is kept as the gap after the row before, which seldom varies. */
function gapsIn({ offset, length }: Segment['rows']): Float64Array {
  const gaps = new Float64Array(Math.max(0, offset.length - 1));
  for (let row = 0; row < gaps.length; row++) gaps[row] = offset[row + 1]! - offset[row]! - length[row]!;
  return gaps;
}

function offsetsFrom(first: number, gaps: Numbers, length: Numbers, slab: Slab): Float64Array {
  const offsets = slab.take(Float64Array, length.length);
  offsets.set(length);
  for (let row = 0, offset = first; row < offsets.length; row++) {
    const next = offset + offsets[row]! + (row < gaps.length ? gaps[row]! : 0);
    offsets[row] = offset;
    offset = next;
  }
  return offsets;
}

/** Packs all but its problems, whose messages may quote the source, and its bodies, which start at `base`. */
export function packSegment(segment: Segment, packer: Packer, base = 0): SegmentHead {
  const { count, rows, keywords, quantities, labels, aliases } = segment;
  const empty = ROW_NAMES.filter((name) => rows[name].length < count);
  for (const name of ROW_NAMES)
    if (!empty.includes(name)) packer.numbers(name === 'offset' ? gapsIn(rows) : rows[name]);
  for (const part of keywords) if (part) packer.codes(part.codes, part.values.length);
  for (const part of quantities) if (part) packer.numbers(part);
  for (const name of LABEL_NAMES) if (labels) packer.numbers(labels[name]);
  return [
    count,
    labels?.row.length ?? 0,
    base + (rows.offset[0] ?? 0),
    empty,
    aliases,
    keywords.map((part, column) => (part ? keptForms(KEYWORDS[column]!, part.values) : 0)),
    quantities.map((part) => (part ? 1 : 0)),
  ];
}

export function unpackSegment(head: SegmentHead, unpacker: Unpacker<unknown>): Segment {
  const [count, labelCount, firstOffset, empty, aliases, values, hasQuantity] = head;
  const rows = mapColumns(ROW_COLUMNS, (_, name) =>
    empty.includes(name) ? NOTHING : unpacker.numbers(name === 'offset' ? Math.max(0, count - 1) : count),
  );
  rows.offset = offsetsFrom(firstOffset, rows.offset, rows.length, unpacker.slab);
  return {
    count,
    rows,
    keywords: values.map((own) => (own ? { codes: unpacker.codes(count), values: own } : undefined)),
    quantities: hasQuantity.map((has) => (has ? unpacker.numbers(count) : undefined)),
    labels:
      labelCount > 0
        ? { ...mapColumns(LABEL_COLUMNS, () => unpacker.numbers(labelCount)), words: [] }
        : undefined,
    aliases,
    problems: [],
    bodies: NOTHING,
  };
}
