// What the cache has of a transcript: its steps, and where its agent worked.

import { dirname, join, relative } from 'node:path';
import { attempt, readEntry, zlib, type Entry } from '../cache/entry.ts';
import { Packer, Unpacker, withinShare } from '../cache/packing.ts';
import { isPlainName, isPlainPhrase } from '../cache/plain-name.ts';
import { packSegment, unpackSegment, type SegmentHead } from '../cache/segments.ts';
import { restore, restoreValue, withhold, withholdValue } from '../cache/withheld.ts';
import type { Withheld, WithheldValue } from '../cache/withheld.ts';
import type { Workplace } from '../formats/transcripts/workplace.ts';
import { noOmissions, type Omissions } from '../formats/transcripts/omissions.ts';
import { outlineStart } from '../index/outlines.ts';
import { Slab } from '../index/columns.ts';
import { withOpenFile, type FileMark } from '../io/file-mark.ts';
import { settledStamp, type Stamp } from '../io/stamp.ts';
import type { TranscriptPart, TranscriptReport } from './transcript-report.ts';

export interface Reading {
  report: TranscriptReport;
  parts: TranscriptPart[];
}

interface Head extends Pick<TranscriptReport, 'format' | 'mark' | 'name' | 'ancestors' | 'strays'> {
  stamp: Stamp;
  start: WithheldValue;
  spills: [path: string, Stamp][];
  problems: [line: number | undefined, message: string][];
  omissions: [keyof Omissions, [type: string, times: number][]][];
  parts: [SegmentHead, sessionRows: number[]][];
  withheld: Withheld[];
  outlineBytes: number;
}

/** A smaller file is quick to search, and its steps may need all its share. */
export const LEAST_FILTERED_BYTES = 96 * 1024;

/** The source that it takes to pay for the heads of a transcript's entries. */
const HEADS_BYTES = 4000;

/** The rest of a transcript's share goes to its filter. */
const shareOf = (size: number): number => size * (size < LEAST_FILTERED_BYTES ? 0.95 : 0.7) - HEADS_BYTES;

const packer = new Packer();
const slab = new Slab(0, 2 ** 18);

function* stretchesOf(parts: readonly TranscriptPart[], outlines: Buffer): Generator<[number, number]> {
  let base = 0;
  for (const { segment } of parts) {
    for (let row = 0; row < segment.count; row++) {
      const start = base + segment.rows.offset[row]!;
      yield [outlineStart(outlines, start), start + segment.rows.length[row]!];
    }
    base += segment.bodies.length;
  }
}

/** Undefined if it cannot be kept without some of its text, or within its share. */
export function packReading(
  { report, parts }: Reading,
  { path, stamp, fd }: { path: string; stamp: Stamp; fd: number },
  allowance: number,
): Uint8Array | undefined {
  const { format, mark, name, ancestors, strays, problems, grounds } = report;
  const omissions = Object.entries(report.omissions).map(([fate, counts]) => [
    fate,
    [...counts],
  ]) as Head['omissions'];
  const spills = Array.from(grounds.spills, ([spill, own]) => [relative(dirname(path), spill), own]);
  const phrases = [
    name,
    ...ancestors,
    ...strays,
    ...omissions.flatMap(([, counts]) => counts.map(([type]) => type)),
  ];
  const isPlain =
    phrases.every(isPlainPhrase) &&
    spills.every(([spill, own]) => own !== undefined && (spill === '' || isPlainName(spill!))) &&
    parts.every(({ segment }) => segment.problems.length === 0);
  const outlines = Buffer.concat(parts.map(({ segment }) => segment.bodies));
  const withheld = isPlain && withhold(outlines, stretchesOf(parts, outlines), fd);
  const start = withheld && withholdValue(grounds.start ? [grounds.start] : [], fd);
  if (!withheld || !start) return undefined;

  let base = 0;
  const head: Head = {
    stamp,
    format,
    mark,
    name,
    ancestors,
    strays,
    start,
    omissions,
    withheld,
    spills: spills as Head['spills'],
    problems: problems.map(({ line, message }) => [line, message]),
    outlineBytes: outlines.length,
    parts: parts.map(({ segment, positions, likenesses, sessionRows }) => {
      const own = packSegment(segment, packer, (base += segment.bodies.length) - segment.bodies.length);
      packer.numbers(positions);
      packer.numbers(likenesses);
      return [own, sessionRows];
    }),
  };
  packer.bytes(zlib().deflateRawSync(outlines, { level: 1 }));
  return withinShare(packer.finish(head), Math.max(shareOf(mark!.size), allowance * 10 - HEADS_BYTES));
}

function unpackOutlines(squeezed: Uint8Array, { outlineBytes, withheld }: Head, path: string): Uint8Array {
  const outlines = zlib().inflateRawSync(squeezed, { chunkSize: outlineBytes + 64 });
  // If the file has gone, they do not parse, which tells the index so.
  if (withheld.length > 0) attempt(() => withOpenFile({ path }, (fd) => restore(outlines, withheld, fd)));
  return outlines;
}

const restored = <Value>(value: WithheldValue, path: string): Value =>
  withOpenFile({ path }, (fd) => restoreValue<Value>(value, fd));

/** Undefined unless the transcript, and each file that holds an output of it, is as it was. */
export function recallReading(entry: Entry, stamp: Stamp): Reading | undefined {
  const [packed, path] = [readEntry(entry), entry.source];
  const unpacker = packed && new Unpacker<Head>(packed, slab);
  if (unpacker?.head.stamp !== stamp) return undefined;
  const { head } = unpacker;
  const spills = new Map(head.spills.map(([spill, own]) => [join(dirname(path), spill), own]));
  for (const [spill, own] of spills) if (settledStamp(spill) !== own) return undefined;

  const outlines = (): Uint8Array => unpackOutlines(squeezed, head, path);
  const parts = head.parts.map(([own, sessionRows]): TranscriptPart => {
    const segment = unpackSegment(own, unpacker);
    const column = (): ArrayLike<number> => unpacker.numbers(segment.count);
    return { segment, positions: column(), likenesses: column(), sessionRows, outlines };
  });
  const squeezed = unpacker.bytes();
  const { format, mark, name, ancestors, strays } = head;
  const omissions = noOmissions();
  for (const [fate, counts] of head.omissions) omissions[fate] = new Map(counts);
  const problems = head.problems.map(([line, message]) => ({ path, line: line ?? undefined, message }));
  const grounds = { places: [], spills };
  const findPlace = (): Workplace | undefined => attempt(() => restored<Workplace[]>(head.start, path)[0]);
  return {
    parts,
    report: { format, mark, name, ancestors, strays, omissions, problems, grounds, findPlace },
  };
}

/** The folders that an agent worked in, in order. With `end` they are all that its transcript names. */
export interface Places {
  places: Workplace[];
  mark: FileMark;
  end: number | undefined;
}

export function packPlaces({ places, mark, end }: Places, stamp: Stamp, fd: number): Uint8Array | undefined {
  const withheld = withholdValue(places, fd);
  const packed = withheld && Buffer.from(JSON.stringify([stamp, withheld, mark, end ?? -1]));
  return packed && packed.length * 20 < mark.size ? packed : undefined;
}

export function recallPlaces(entry: Entry, stamp: Stamp): Places | undefined {
  const packed = readEntry(entry);
  if (!packed) return undefined;
  const [own, withheld, mark, end] = JSON.parse(packed.toString()) as [
    Stamp,
    WithheldValue,
    FileMark,
    number,
  ];
  const places = own === stamp && attempt(() => restored<Workplace[]>(withheld, entry.source));
  return places ? { places, mark, end: end < 0 ? undefined : end } : undefined;
}
