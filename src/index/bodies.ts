import { closeSync, openSync } from 'node:fs';
import { SMALL_STRING_BYTES } from '../io/json/lines.ts';
import { fileError } from '../model/errors.ts';
import type { Step } from '../model/step.ts';
import { asBuffer, bodyAt, requireStep, type BodyHome } from './body-home.ts';
import { CANONICAL, ENCODED, LOOSE, NON_ASCII } from './flags.ts';
import type { LogIndex } from './log-index.ts';
import { QuoteGatherer } from './outlines.ts';
import type { Segment } from './segment.ts';

/** Where some records of one input stand, for a job to read them. */
export interface Bodies {
  home: BodyHome;
  records: Uint32Array;
  offsets: Float64Array;
  lengths: Uint32Array;
  /** With the bytes that an outline quotes. */
  sizes: Uint32Array;
  flags: Uint16Array;
}

/** How far a record's raw bytes can stand for its text. */
export const spelling = {
  needsParsing: (flags: number): boolean => (flags & ENCODED) !== 0,
  hasOtherText: (flags: number): boolean => (flags & LOOSE) !== 0,
  mayHaveAccents: (flags: number): boolean => (flags & NON_ASCII) !== 0,
  isAsBdWrites: (flags: number): boolean => (flags & CANONICAL) !== 0,
};

const JOB_BYTES = 2 ** 20;
const MOST_RECORDS = 4096;
const FEW_RECORDS = 256;
/** Reading over a gap this small is cheaper than another system call. */
const LARGEST_GAP = 4096;

/** Cuts a list of records into jobs of about equal size, keeping their order. */
export function* bodiesOf(
  index: LogIndex,
  records: ArrayLike<number>,
  jobBytes = JOB_BYTES,
): Generator<Bodies> {
  for (let from = 0; from < records.length;) {
    const { origin, offset, length, quoted, flags } = index.records;
    const rank = origin[records[from]!];
    let to = from;
    for (let bytes = 0; to < records.length && to - from < MOST_RECORDS && bytes < jobBytes; to++) {
      if (origin[records[to]!] !== rank) break;
      bytes += length[records[to]!]! + quoted[records[to]!]!;
    }
    const count = to - from;
    const home = index.originOf(records[from]!).bodies;
    const lengths = new Uint32Array(count);
    const bodies: Bodies = {
      home,
      records: new Uint32Array(count),
      offsets: new Float64Array(count),
      lengths,
      sizes: home.quoted ? new Uint32Array(count) : lengths,
      flags: new Uint16Array(count),
    };
    for (let at = 0; at < count; at++) {
      const record = records[from + at]!;
      bodies.records[at] = record;
      bodies.offsets[at] = offset[record]!;
      lengths[at] = length[record]!;
      if (home.quoted) bodies.sizes[at] = index.sizeOf(record);
      bodies.flags[at] = flags[record]!;
    }
    yield bodies;
    from = to;
  }
}

/** Every row of some segments of outlines whose bodies fill a home, whether or not it became a record. */
export function* bodiesIn(segments: readonly Segment[], home: BodyHome): Generator<Bodies> {
  let offset = 0;
  for (const { count, rows } of segments) {
    for (let from = 0; from < count; from += FEW_RECORDS) {
      const lengths = new Uint32Array(rows.length.subarray(from, from + FEW_RECORDS));
      yield {
        home,
        records: new Uint32Array(0),
        offsets: Float64Array.from(lengths, (length) => (offset += length) - length),
        lengths,
        sizes: lengths.map((length, row) => length + (rows.quoted[from + row] ?? 0)),
        flags: new Uint16Array(rows.flags.subarray(from, from + FEW_RECORDS)),
      };
    }
  }
}

/** The JSON of the bodies `from` up to `to`, with all that they quote. It is only good until the next is read. */
export interface Window {
  bytes: Buffer;
  view: DataView;
  from: number;
  to: number;
  /** Where each body starts and ends in `bytes`, by its place among the bodies. */
  starts: Int32Array;
  ends: Int32Array;
}

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const scratch = Buffer.allocUnsafeSlow(SMALL_STRING_BYTES);
const [starts, ends] = [new Int32Array(MOST_RECORDS), new Int32Array(MOST_RECORDS)];

const windowOn = (bytes: Buffer, from: number, to: number): Window => ({
  bytes,
  view: viewOf(bytes),
  from,
  to,
  starts,
  ends,
});

function* neighbours({ home, offsets, lengths }: Bodies): Generator<Window> {
  for (let from = 0, to = 0; from < offsets.length; from = to) {
    const base = offsets[from]!;
    for (let end = base; to < offsets.length; to++) {
      const gap = offsets[to]! - end;
      end = offsets[to]! + lengths[to]!;
      if (to > from && (gap < 0 || gap > LARGEST_GAP || end - base > SMALL_STRING_BYTES)) break;
      starts[to] = offsets[to]! - base;
      ends[to] = end - base;
    }
    yield windowOn(bodyAt(home, base, ends[to - 1]!, scratch), from, to);
  }
}

function* gathered({ home, offsets, lengths, sizes }: Bodies, fd: number): Generator<Window> {
  const [gatherer, memory] = [new QuoteGatherer(fd), asBuffer(home.memory!)];
  for (let from = 0, to = 0; from < offsets.length; from = to) {
    const bytes = sizes[from]! > scratch.length ? Buffer.allocUnsafe(sizes[from]!) : scratch;
    let end = 0;
    for (; to < offsets.length && end + sizes[to]! <= bytes.length; to++) {
      starts[to] = end;
      ends[to] = end = gatherer.gather(memory, offsets[to]!, offsets[to]! + lengths[to]!, bytes, end);
    }
    yield windowOn(bytes.subarray(0, end), from, to);
  }
}

export function* windowsOf(bodies: Bodies): Generator<Window> {
  const { quoted } = bodies.home;
  if (!quoted) return yield* neighbours(bodies);
  let { fd } = quoted;
  try {
    yield* gathered(bodies, (fd ??= openSync(quoted.path!, 'r')));
  } catch (error) {
    throw fileError('read', quoted.path!, error);
  } finally {
    if (fd !== quoted.fd) closeSync(fd!);
  }
}

export const jsonIn = (window: Window, at: number): Buffer =>
  window.bytes.subarray(window.starts[at], window.ends[at]);

/** The step of one of a window's bodies. */
export function stepAt({ home, offsets, lengths }: Bodies, window: Window, at: number, key?: number): Step {
  return requireStep(home, home.quoted ? bodyAt(home, offsets[at]!, lengths[at]!) : jsonIn(window, at), key);
}
